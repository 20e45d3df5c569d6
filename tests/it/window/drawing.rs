//! What is drawn, checked by its pixels.
