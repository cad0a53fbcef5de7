"""From a transcript to its verdict, whether it was played live, exported or stored."""
