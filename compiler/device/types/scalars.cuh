// The names of OpenCL C's unsigned types. A plain `long` has only 32 bits on Windows, so neither
// this code nor a translation ever has one.
#pragma once

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long long;
