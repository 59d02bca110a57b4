//! Which passes relied on an attribute, and which added or dropped it.
//!
//! A pass *relies* on an attribute if it would have left other IR without it. That is found by experiment: the passes
//! run again, and each run is also made on a copy of the module in which the attribute is hidden.
//!
//! ```text
//! declare void @g() nounwind                    declare void @g()
//!
//! simplifycfg leaves                            simplifycfg leaves
//!   call void @g()                                invoke void @g() to label %next unwind label %pad
//! ```
//!
//! Only the real run's result is kept, so each pass is judged on the IR that it really got. No pass has to say what it
//! reads, which keeps the answer right for a new pass, and a compilation pays nothing until someone asks.
//!
//! | File | Job |
//! |---|---|
//! | [`promise`] | Names one attribute through all stages, and hides it |
//! | [`experiment`] | Runs each pass without it |
//! | [`difference`] | Says how the two results differ |
//! | [`revisions`] | Finds the stages that added or dropped it |

mod difference;
mod experiment;
mod promise;
mod revisions;

pub use difference::{Reliance, Work};
pub use experiment::reliances;
pub use promise::{Holder, Position, Promise, Site, attributes_of};
pub use revisions::{Revision, revisions};
