//! coroscope's page. It has two halves, which share nothing but the plain data of [`protocol`]:
//!
//! - [`compiler`] runs in a worker, and has `coroscope-explain` answer one request at a time;
//! - [`state`] holds all that the page knows and decides what to ask next, and `ui` draws it.
//!
//! Nothing in this library needs a browser. `ui` does, and is part of the page's binary, `main.rs`.

pub mod compiler;
pub mod course;
pub mod examples;
pub mod files;
pub mod pass_list;
pub mod protocol;
pub mod saving;
pub mod scene;
pub mod state;

pub mod wire;
