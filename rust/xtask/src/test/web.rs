//! The drawn tests, exported for the web and run in headless Chromium.

use anyhow::Result;

use super::{Suite, engine};
use crate::addon::library::Profile;
use crate::web::{self, Page, Server, Template, browser};
use crate::workspace::scratch;

const PAGE: Page = Page { shell: "res://tests/support/web_page.html", include: "*.md, *.txt, *.cfg", exclude: "" };
/// An export has no `-s`. Some tests read scenes and resources as text.
const SETTINGS: &str = r#"
[application]
run/main_loop_type="WebTests"
run/main_scene="res://tests/support/web_start.tscn"
[editor]
export/convert_text_resources_to_binary=false
"#;

pub fn run(suite: &Suite) -> Result<()> {
    let Some(template) = Template::find(&suite.godot, Profile::Debug)? else {
        suite.tally.skip("[web]", Template::HOW_TO_GET);
        return Ok(());
    };
    let chromium = browser::find()?;
    let project = engine::project_for(suite, template.platform(), SETTINGS)?;
    // Godot 4.4 has no Logger, so there the tests read the engine's messages from a file.
    let arguments = ["--audio-driver", "Dummy", "--log-file", "/tmp/engine.log", "--", "--log=/tmp/engine.log"];
    let mut arguments = arguments.map(String::from).to_vec();
    arguments.extend([engine::COPIED_DOCS.into(), engine::EMULATED_TEST_LIMIT.into()]);
    arguments.extend(engine::arguments(suite));
    let mut site = web::export(suite.workspace, &suite.godot, project.path(), &template, &PAGE)?;
    site.insert("arguments.json".into(), serde_json::to_vec(&arguments)?);

    let server = Server::start(site)?;
    let profile = scratch()?;
    let run = browser::open(&chromium, profile.path(), &server.address(), suite.workspace.log("web"));
    engine::count(suite, "web", run.with_time_limit(engine::EMULATED_TIME_LIMIT), "")
}
