//! Files and standard input, read whole.
