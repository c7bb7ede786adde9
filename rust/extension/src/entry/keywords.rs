//! The words, besides its name, by which the Create Node dialog and the help's search find each class.

use crate::property::help::add_keywords;

const KEYWORDS: [(&str, &str); 10] = [
    ("ProjectorSpotLight", "cookie, gobo, cinema, video, slide, flashlight, beam"),
    ("ProjectorDirectionalLight", "cookie, gobo, sun, cloud shadows, caustics, stained glass"),
    ("ProjectorLight2D", "cookie, gobo, video, animated light"),
    ("FilmGrainRect", "old movie, vintage, noise, scratches, sepia, flashback, post-processing, LUT"),
    ("FilmStock", "grain, vintage, color grading, LUT"),
    ("ScreenFocusController", "spotlight, blur, crosshair, highlight"),
    ("ScreenFocusTransition", "scene change, wipe, fade, iris, loading screen"),
    ("ScreenFocusTour", "tutorial, onboarding, walkthrough, guide, coach marks"),
    ("ScreenFocusStep", "hint, card"),
    ("ScreenFocusMarker", "waypoint, objective, quest, off-screen indicator, arrow"),
];

pub fn add_all() {
    for (class, keywords) in KEYWORDS {
        add_keywords(class, keywords);
    }
}
