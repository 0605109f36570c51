#include "base/processes/environment.hpp"
#include "base/processes/find_program.hpp"
#include "base/processes/process.hpp"
#include "base/processes/run_tool.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

using namespace std::chrono_literals;
using namespace test;

TEST_CASE("A tool runs in its folder, and gets its words and variables as they were", "[windows]") {
    const Folder folder;
    folder.write("here", "text");
    const ScopedVariable text("KILN_TEST_TEXT", "窯");
    const auto result = base::run_tool({product("bin/child"), "print", "a b", "", R"(say "x")",
                                        R"(C:\in it\)", R"(\\"\)", "%PATH% é窯"},
                                       folder.path(), 60s);
    REQUIRE(result);
    CHECK(result->output == R"(text[a b][][say "x"][C:\in it\][\\"\][%PATH% é窯]窯)"
                            "\n");
    CHECK(result->status == 3);
    CHECK_THROWS_AS(base::run_tool({"C:/no/such/tool"}, folder.path(), 60s), std::system_error);
}

TEST_CASE("A tool that passes its time limit has no result", "[windows]") {
    const Folder folder;
    CHECK_FALSE(base::run_tool({product("bin/child"), "sleep"}, folder.path(), 50ms));
}

TEST_CASE("What a child has started ends with it", "[windows]") {
    const Folder folder;
    base::Process child({.words = {product("bin/child"), "start another"},
                         .link = base::Link::input,
                         .folder = folder.path()});
    REQUIRE(eventually([&] { return !read_file(folder / "sleeper").empty(); }));
    const int sleeper = std::stoi(read_file(folder / "sleeper"));
    CHECK(is_running(sleeper));
    child.stop();
    CHECK(eventually([&] { return !is_running(sleeper); }));
}

TEST_CASE("A channel carries whole messages, larger than the pipe too", "[windows]") {
    const std::string large(3'000'000, 'x');
    const base::Process echo(
        {.words = {product("bin/child"), "echo"}, .link = base::Link::messages});
    CHECK_FALSE(echo.channel().receive(base::after(20ms)));
    REQUIRE(echo.channel().send(large, base::after(60s)));
    CHECK((echo.channel().receive(base::after(60s)) == large));
    CHECK_FALSE(echo.channel().receive(base::after(60s)));
}

TEST_CASE("A list of paths is split at semicolons outside quotes", "[windows]") {
    const ScopedVariable list("KILN_TEST_LIST", R"(C:\a b;;"D:\c;d";\\server\share)");
    CHECK(base::environment_paths("kiln_test_list") ==
          std::vector<std::filesystem::path>{R"(C:\a b)", R"(D:\c;d)", R"(\\server\share)"});
}

TEST_CASE("No program is taken from the working directory by its bare name", "[windows]") {
    const Folder folder;
    folder.write("planted.exe", "");
    const ScopedWorkingDirectory inside(folder.path());
    const ScopedVariable path("PATH", ".;;" + get_variable("PATH").value());
    CHECK_FALSE(base::find_program("planted"));
    CHECK(base::find_program("./planted") == std::filesystem::path(folder / "planted.exe"));
}
