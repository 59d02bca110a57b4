//! The course, apart from its drawing, which is `ui/course`.
//!
//! [`marker`] reads lessons and marks answers in a worker of its own, and shares only [`protocol`] with the page.

pub mod marker;
pub mod notebook;
pub mod protocol;
pub mod shelf;
mod slot;
pub mod verdicts;
