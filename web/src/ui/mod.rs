//! The page's components. Data comes down as properties, and goes up as [`Action`](crate::state::Action)s.

mod app;
mod attribute;
mod clang;
mod code;
mod compare;
mod course;
mod cures;
mod debug;
mod diagnostics;
mod diagram;
mod documents;
mod editor;
mod file_tabs;
mod frame;
mod glue;
mod hooks;
mod lines;
mod listing;
mod masthead;
mod output;
mod panes;
mod passes;
mod pickers;
mod rail;
mod reference;
mod row;
mod sharing;
mod shortcuts;
mod storage;
mod story;
mod widgets;
mod workbench;

pub use app::App;

type Dispatch = yew::Callback<crate::state::Action>;
