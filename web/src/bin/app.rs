//! The page's entry point.

fn main() {
    yew::Renderer::<coroscope_web::ui::App>::new().render();
}
