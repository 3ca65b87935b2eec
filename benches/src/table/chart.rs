//! The whole tasks as a bar chart in SVG.

use crate::line::Line;

/// Where the bars start, how long the slowest of a task is, and the height of a line of text.
const LEFT: f64 = 125.0;
const LONGEST: f64 = 200.0;
const PITCH: f64 = 16.0;
/// The width of each of the two columns of tasks.
const COLUMN: f64 = 400.0;

/// Each task beside the fastest way of each peer. A row of `others` that has the task's name adds
/// its peers, at their ratio to us in that row.
pub fn draw(tasks: &[Line], others: &[Line]) -> String {
    let (mut body, mut bottoms) = (String::new(), [2.5 * PITCH; 2]);
    for (index, task) in tasks.iter().enumerate() {
        let column = 2 * index / tasks.len().next_multiple_of(2);
        let (x, y) = (12.0 + COLUMN * column as f64, &mut bottoms[column]);
        body += &format!("<text x='{x}' y='{y}' font-weight='bold'>{}</text>\n", task.name);
        let bars = bars(task, others);
        let slowest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
        for (name, ratio) in bars {
            *y += PITCH;
            let (start, top, width) = (x + LEFT, *y - 11.0, LONGEST * ratio / slowest);
            let fill = if name == "laymat" { "#d9480f" } else { "#adb5bd" };
            body += &format!(
                "<text x='{x}' y='{y}'>{name}</text>\
                 <rect x='{start}' y='{top}' width='{width:.1}' height='13' fill='{fill}'/>\
                 <text x='{:.1}' y='{y}'>{ratio:.2}</text>\n",
                start + width + 5.0
            );
        }
        *y += 1.75 * PITCH;
    }
    let (width, height) = (2.0 * COLUMN, bottoms[0].max(bottoms[1]) - PITCH);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='sans-serif' font-size='12' fill='#212529'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='12' y='{PITCH}'>Time as a multiple of laymat's. Shorter is faster.</text>\n{body}</svg>\n"
    )
}

/// Each library's cost over ours, fastest first.
fn bars(task: &Line, others: &[Line]) -> Vec<(&'static str, f64)> {
    let lines = others.iter().filter(|line| line.name == task.name).chain([task]);
    let mut bars = vec![("laymat", 1.0)];
    for line in lines {
        for peer in &line.peers {
            // A contender's name is that of its library, and then perhaps of a type or a call.
            let library = peer.name.split([' ', ',']).next().unwrap_or(peer.name);
            let name = if peer.error.is_some() { peer.name } else { library };
            if bars.iter().all(|bar| bar.0 != name) {
                bars.push((name, peer.cost / line.our_cost()));
            }
        }
    }
    bars.sort_by(|a, b| a.1.total_cmp(&b.1));
    bars
}
