// The bundler writes a constant into the loops that use it only if its file has no imports. Keep this one so.

/** The kernels are built for this number. */
export const RESAMPLES = 1000;
