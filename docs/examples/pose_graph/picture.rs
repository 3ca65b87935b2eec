//! Paths side by side, as an SVG.

use laymat::{Rigid2, Vector2};

use crate::optimise::Edge;

/// The size of a panel, and the room around the paths in it, in pixels.
const PANEL: Vector2<f64> = Vector2::new(400.0, 540.0);
const MARGIN: f64 = 50.0;

const TRUTH: &str = r##"stroke="#ccc" stroke-width="6""##;
const ESTIMATE: &str = r##"stroke="#1f5fbf" stroke-width="1.5""##;
const CLOSURE: &str = r##"stroke="#d9480f" stroke-width="1.5" stroke-linecap="round""##;

/// One panel for each titled path, all at one scale, over the truth and with the closed loops.
pub fn svg(panels: &[(String, &[Rigid2<f64>])], truth: &[Rigid2<f64>], edges: &[Edge]) -> String {
    let poses = panels.iter().flat_map(|(_, path)| *path).chain(truth);
    let (low, high) = poses.fold((Vector2::ZERO, Vector2::ZERO), |(low, high), pose| {
        (low.min(pose.translation()), high.max(pose.translation()))
    });
    let zoom = (PANEL - Vector2::splat(2.0 * MARGIN)).component_div(high - low).min_element();

    let (width, height) = (PANEL.x * panels.len() as f64, PANEL.y);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" text-anchor="middle">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_string(),
    ];
    for (index, (title, path)) in panels.iter().enumerate() {
        let centre = PANEL * 0.5 + Vector2::X * (PANEL.x * index as f64);
        let pixel = |pose: &Rigid2<f64>| {
            // In an SVG, y points down.
            let offset = (pose.translation() - low.lerp(high, 0.5)) * zoom;
            format!("{:.1},{:.1}", centre.x + offset.x, centre.y - offset.y)
        };
        lines.push(format!(r#"<text x="{}" y="30" font-size="16">{title}</text>"#, centre.x));
        for (poses, style) in [(truth, TRUTH), (*path, ESTIMATE)] {
            let points = poses.iter().map(pixel).collect::<Vec<_>>().join(" ");
            lines.push(format!(r#"<polyline points="{points}" fill="none" {style}/>"#));
        }
        for edge in edges.iter().filter(|edge| edge.to != edge.from + 1) {
            let (start, end) = (pixel(&path[edge.from]), pixel(&path[edge.to]));
            lines.push(format!(r#"<path d="M{start} L{end}" {CLOSURE}/>"#));
        }
    }
    let legend = "Grey: the truth. Blue: the estimate. Red: links between visits to one place.";
    let (x, y) = (width / 2.0, height - 16.0);
    lines.push(format!(r#"<text x="{x}" y="{y}" font-size="13">{legend}</text>"#));
    lines.join("\n") + "\n</svg>\n"
}
