// The groups that the command line can name. Each prints rows of a Markdown table.
#pragma once

#include <string>
#include <vector>

// Scenes that every engine steps.
std::vector<std::string> trial_groups();
void compare_steps(const std::string &group, bool peers);

void compare_rays(bool peers);

// Weft alone, on the work of a game.
void measure_crowd();
void measure_levels();
