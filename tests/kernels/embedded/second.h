#define SECOND 20 /* "quotes", a \ and é survive embedding */
