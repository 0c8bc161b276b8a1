// The product and the quotient of complex numbers, with the infinities that C's Annex G asks for.
// These are C, since only clang knows how a triple returns a complex number. NAME is the routine, T
// the type of a part, and DIVIDES chooses the operation.

#define IS_NAN __builtin_isnan
#define IS_INFINITE __builtin_isinf

static T with_sign(T magnitude, T sign) { return __builtin_signbit(sign) ? -magnitude : magnitude; }
static T magnitude(T part) { return __builtin_signbit(part) ? -part : part; }

// Of a part of an infinite number, only the direction counts.
static T direction(T part) { return with_sign(IS_INFINITE(part) ? 1 : 0, part); }
static T known(T part, int is_of_infinity) { return is_of_infinity || IS_NAN(part) ? direction(part) : part; }

T _Complex NAME(T a, T b, T c, T d) {
  const T infinity = __builtin_inff();
  int first_is_infinite = IS_INFINITE(a) || IS_INFINITE(b);
  int second_is_infinite = IS_INFINITE(c) || IS_INFINITE(d);
  T real, imaginary;
#if DIVIDES
  // Smith's method forms no square, which could overflow.
  if (magnitude(c) < magnitude(d)) {
    T ratio = c / d, scale = c * ratio + d;
    real = (a * ratio + b) / scale;
    imaginary = (b * ratio - a) / scale;
  } else {
    T ratio = d / c, scale = d * ratio + c;
    real = (b * ratio + a) / scale;
    imaginary = (b - a * ratio) / scale;
  }
  if (IS_NAN(real) && IS_NAN(imaginary)) {
    if (c == 0 && d == 0 && !(IS_NAN(a) && IS_NAN(b))) {
      return __builtin_complex(with_sign(infinity, c) * a, with_sign(infinity, c) * b);
    }
    T scale;
    if (first_is_infinite && __builtin_isfinite(c) && __builtin_isfinite(d)) {
      a = direction(a), b = direction(b), scale = infinity;
    } else if (second_is_infinite && __builtin_isfinite(a) && __builtin_isfinite(b)) {
      c = direction(c), d = direction(d), scale = 0;
    } else {
      return __builtin_complex(real, imaginary);
    }
    real = scale * (a * c + b * d);
    imaginary = scale * (b * c - a * d);
  }
#else
  real = a * c - b * d;
  imaginary = a * d + b * c;
  if (IS_NAN(real) && IS_NAN(imaginary) &&
      (first_is_infinite || second_is_infinite || IS_INFINITE(a * c) || IS_INFINITE(b * d) ||
       IS_INFINITE(a * d) || IS_INFINITE(b * c))) {
    a = known(a, first_is_infinite), b = known(b, first_is_infinite);
    c = known(c, second_is_infinite), d = known(d, second_is_infinite);
    real = infinity * (a * c - b * d);
    imaginary = infinity * (a * d + b * c);
  }
#endif
  return __builtin_complex(real, imaginary);
}
