"""One pure function for each rule, and the verdict. No I/O."""
