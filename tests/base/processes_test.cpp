#include "base/processes/process.hpp"
#include "base/processes/run_tool.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

using namespace std::chrono_literals;

TEST_CASE("A tool runs in its folder, with its words untouched by any shell", "[base]") {
    const test::Folder folder;
    folder.write("here", "text");
    const auto result = base::run_tool(
        {"sh", "-c", R"(cat here; echo " $1 $LC_ALL" >/dev/stderr; exit 3)", "sh", "$(a) 'b'"},
        folder / "", 60s);
    REQUIRE(result);
    CHECK(result->output == "text $(a) 'b' C.UTF-8\n");
    CHECK(result->status == 3);
    CHECK(base::run_tool({"sh", "-c", "kill -s TERM $$"}, "/", 60s)->status == 128 + 15);
    CHECK_THROWS_AS(base::run_tool({"/no/such/tool"}, "/", 60s), std::system_error);
}

TEST_CASE("A tool that passes its time limit has no result", "[base]") {
    CHECK_FALSE(base::run_tool({"sleep", "600"}, "/", 50ms));
    // What it has started counts too.
    CHECK_FALSE(base::run_tool({"sh", "-c", "sleep 600 &"}, "/", 50ms));
}

TEST_CASE("A channel carries whole messages, larger than the system's buffer too", "[base]") {
    const std::string large(1'000'000, 'x');
    const test::Folder folder;
    // It sends back the message with its length of 8 bytes.
    const base::Process echo({.words = {"sh", "-c", "head -c 1000008 <&3 >got; cat got >&3"},
                              .link = base::Link::messages,
                              .folder = folder / ""});
    REQUIRE(echo.channel().send(large, base::after(60s)));
    CHECK((echo.channel().receive(base::after(60s)) == large));
    CHECK_FALSE(echo.channel().receive(base::after(60s)));
}
