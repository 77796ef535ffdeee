//! A maze file and the flags that say how to read it.
