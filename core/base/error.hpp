#pragma once

#include <lightcone/error.hpp>
