#include "../second.h"
#include <third.h>
#define EMBEDDED (SECOND + THIRD)
