"""A Daifugo table for browsers, built on the public API of `tramp_rules` alone."""
