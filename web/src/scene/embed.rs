//! What a `<coro-scope>` element asks for. docs/embedding.md describes its attributes.

use super::words::{OptionsWords, SceneWords, named};
use super::{Layout, Part, Scene};
use crate::files::Pairs;
use coroscope_driver::Language;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Embedded {
    pub scene: Scene,
    pub layout: Layout,
}

/// As `js/embedded.ts` declares it.
#[derive(Deserialize)]
struct Example {
    text: String,
    file: Option<String>,
    path: Option<String>,
    #[serde(default)]
    others: Pairs,
    attributes: BTreeMap<String, String>,
}

/// An error tells the page's author which attribute to mend.
pub fn embedded(json: &str) -> Result<Embedded, String> {
    let Example { text, file, path, others, mut attributes } =
        serde_json::from_str(json).map_err(|error| error.to_string())?;
    let mut attribute = |name: &str| attributes.remove(name);

    let views = attribute("views").unwrap_or_default();
    let names = views.split([' ', ',', '\n', '\t']).filter(|name| !name.is_empty());
    let parts = names.map(|name| named("view", name, Part::all(), Part::name)).collect::<Result<Vec<_>, _>>()?;
    let first_tab = parts.iter().find(|part| matches!(part, Part::Tab(_)));

    let name = path.clone().or(file).unwrap_or_default();
    let guess = || Language::of_file(&name, &text).unwrap_or(Language::Coro).name().into();
    let words = SceneWords {
        language: attribute("language").unwrap_or_else(guess),
        settings: OptionsWords {
            abi: attribute("abi"),
            level: attribute("level"),
            replay: attribute("replay"),
            ..OptionsWords::default()
        },
        function: attribute("function"),
        stage: attribute("stage"),
        view: first_tab.map(|tab| tab.name().into()),
        text,
        path,
        others,
        authored: true,
        ..SceneWords::default()
    };
    let parts = if parts.is_empty() { Layout::default().parts } else { parts };
    Ok(Embedded { scene: words.scene()?, layout: Layout { parts, read_only: attribute("read-only").is_some() } })
}
