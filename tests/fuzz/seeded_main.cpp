// Gives each target its seeds and a fixed series of changes to them, with no need for libFuzzer.
// Takes the number of inputs for each.

#include "fuzz/targets.hpp"

#include <fstream>
#include <iostream>
#include <random>

namespace {

std::string changed(std::string input, std::mt19937& random) {
    const auto below = [&](std::size_t limit) {
        return random() % std::max<std::size_t>(limit, 1);
    };
    for (std::size_t changes = 1 + below(3); changes > 0 && !input.empty(); --changes) {
        const std::size_t at = below(input.size());
        const std::size_t length = 1 + below(8);
        switch (below(5)) {
        case 0:
            input[at] = static_cast<char>(below(256));
            break;
        case 1:
            input.erase(at, length);
            break;
        case 2:
            input.insert(at, input.substr(below(input.size()), length));
            break;
        case 3:
            input.replace(at, length, input.substr(below(input.size()), length));
            break;
        default:
            input[at] = static_cast<char>(input[at] + 1);
        }
    }
    return input;
}

} // namespace

int main(int argc, char** argv) {
    const std::size_t count = argc > 1 ? std::stoul(argv[1]) : 300;
    for (const fuzz::Target& target : fuzz::all_targets()) {
        const std::vector<std::string> seeds = target.seeds();
        std::mt19937 random(1);
        for (std::size_t index = 0; index < count; ++index) {
            const std::string& seed = seeds[index % seeds.size()];
            const std::string input = index < seeds.size() ? seed : changed(seed, random);
            try {
                target.run(input);
            } catch (const std::exception& error) {
                std::ofstream("failed-input") << input;
                std::cout << target.name << " on the file failed-input: " << error.what() << '\n';
                return 1;
            }
        }
        std::cout << target.name << ": " << count << " inputs\n";
    }
}
