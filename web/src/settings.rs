//! What a text is written in, and how it is to be compiled.

pub use coroscope_core::pipeline::Abi;
use coroscope_core::pipeline::Plan;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Coro,
    Llvm,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Coro, Language::Llvm];

    pub fn title(self) -> &'static str {
        match self {
            Language::Coro => "Coro",
            Language::Llvm => "LLVM IR",
        }
    }

    /// The language of a text that defines functions in the manner of one, and not of the other.
    pub fn of(text: &str) -> Option<Language> {
        let has = |starts: &[&str]| text.lines().any(|line| starts.iter().any(|it| line.trim_start().starts_with(it)));
        match (has(&["fn ", "coro "]), has(&["define "])) {
            (true, false) => Some(Language::Coro),
            (false, true) => Some(Language::Llvm),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    O0,
    O2,
}

impl Level {
    pub const ALL: [Level; 2] = [Level::O0, Level::O2];

    pub fn title(self) -> &'static str {
        match self {
            Level::O0 => "-O0",
            Level::O2 => "-O2",
        }
    }

    pub fn plan(self) -> Plan {
        match self {
            Level::O0 => Plan::o0(),
            Level::O2 => Plan::o2(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Only for Coro: IR names its own.
    #[serde(with = "SerialAbi")]
    pub abi: Abi,
    pub level: Level,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { abi: Abi::Switch, level: Level::O0 }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Abi")]
enum SerialAbi {
    Switch,
    Retcon,
    Once,
    Async,
}
