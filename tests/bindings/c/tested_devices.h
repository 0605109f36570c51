// The devices that the tests of C and of Fortran run on, chosen as kiln-tests chooses them.
#ifndef TESTED_DEVICES_H
#define TESTED_DEVICES_H

#include <kiln/kiln.h>

/// Makes a folder for this run, which becomes the working directory and holds all caches. So the
/// user's own settings play no part. It is removed at exit.
void enter_test_folder(void);

/// Gives those devices that KILN_TEST_DEVICE selects, and returns their number. It ends the process
/// with a failure if there is none, or none that KILN_TEST_REQUIRE asks for.
size_t get_tested_devices(kiln_runtime runtime, kiln_device* devices, size_t capacity);

#endif
