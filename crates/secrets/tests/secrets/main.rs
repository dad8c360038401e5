//! What is withheld, what is kept, and that the answers stay the same.

mod masking;
mod planted;
mod redacting;
mod slips;
mod support;
