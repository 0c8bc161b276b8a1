// sm_80: prices of options, with libdevice's functions of doubles.
extern "C" __global__ void price(const double *spot, const double *strike, const double *years, double *call) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double rate = 0.02, volatility = 0.3, spread = volatility * sqrt(years[i]);
  double d = (log(spot[i] / strike[i]) + (rate + volatility * volatility / 2) * years[i]) / spread;
  call[i] = spot[i] * erfc(-d * M_SQRT1_2) / 2 - strike[i] * exp(-rate * years[i]) * erfc((spread - d) * M_SQRT1_2) / 2;
}
