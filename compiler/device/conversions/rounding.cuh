// The suffixes that say how a conversion rounds.
#pragma once

enum Rounding { usual, rte, rtz, rtp, rtn };
