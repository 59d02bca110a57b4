//! The page with the course in it. `js/start.ts` loads it in place of `app.rs`, so the sandbox need not download it.

use coroscope_web::ui::{App, AppProps, course};

fn main() {
    yew::Renderer::<App>::with_props(AppProps { course: Some(course.into()) }).render();
}
