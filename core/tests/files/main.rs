//! The file tests of the verifier and the passes, and tests of reading and printing text.

mod coro;
mod input;
mod lower;
mod support;
mod text;
mod verify;
