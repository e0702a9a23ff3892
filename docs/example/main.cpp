#include <iostream>
#include <lightcone/lightcone.hpp>

int main() try {
  auto world = lightcone::World::open("acorn");
  world.advance(5206);
  std::cout << world.population() << " cells, " << world.bounding_box()->width << " across\n";
  world.save("ash.rle");
} catch (const lightcone::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
