#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "apps/viewer/viewer.hpp"

namespace lightcone {

// The body of a dialog that picks a file.
class FileChooser {
 public:
  // For writing, `extension` is added to a name that has none. It is empty for reading.
  void start(const std::filesystem::path& folder, const std::string& stem, std::string extension);
  void change_extension(std::string extension);

  // Ends with the dialog's buttons. Asks before it gives a file that would be replaced.
  std::optional<std::filesystem::path> lay_out(Viewer& viewer, const char* verb, float list_ems);

 private:
  struct Entry {
    bool is_file;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  bool list(float height);
  std::filesystem::path typed_path() const;

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string extension_;
  std::optional<std::filesystem::path> to_replace_;
  bool take_focus_ = false;
};

}  // namespace lightcone
