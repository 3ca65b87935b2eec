//! A robot drives laps of a figure of eight, and its odometry drifts. Closing the loops mends the
//! path. This draws it before and after, as an SVG.
//!
//! `cargo run --example pose_graph -- [OUTPUT.svg]`

mod optimise;
mod picture;
mod simulation;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use laymat::Rigid2;

use optimise::{cost, optimise};
use simulation::{Drive, drive};

/// Optimises a simulated planar pose graph, and draws the path before and after.
#[derive(Parser)]
struct Arguments {
    /// The SVG file to write.
    #[arg(default_value = "pose_graph.svg")]
    output: PathBuf,
}

/// The root mean square of the distances between two paths, in metres.
fn distance(path: &[Rigid2<f64>], truth: &[Rigid2<f64>]) -> f64 {
    let pairs = path.iter().zip(truth);
    let squares = pairs.map(|(a, b)| a.translation().distance_squared(b.translation()));
    (squares.sum::<f64>() / path.len() as f64).sqrt()
}

fn run(Arguments { output }: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let Drive { truth, odometry, edges } = drive()?;
    let optimised = optimise(&odometry, &edges)?;
    println!("{} poses, {} measurements", truth.len(), edges.len());
    let panels = [("Odometry", &odometry), ("Optimised", &optimised)].map(|(name, path)| {
        let title = format!("{name}: {:.2} m from the truth", distance(path, &truth));
        println!("{title}, cost {:.0}", cost(path, &edges));
        (title, path.as_slice())
    });
    std::fs::write(&output, picture::svg(&panels, &truth, &edges))
        .map_err(|error| format!("cannot write {}: {error}", output.display()))?;
    println!("wrote {}", output.display());
    Ok(())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_the_loops_leaves_only_the_noise() {
        let Drive { truth, odometry, edges } = drive().unwrap();
        let optimised = optimise(&odometry, &edges).unwrap();
        assert!(distance(&optimised, &truth) < 0.25 * distance(&odometry, &truth));
        // The least cost follows a chi-squared law, whose variance is twice its mean.
        let expected = 3.0 * (edges.len() - (truth.len() - 1)) as f64;
        assert!((cost(&optimised, &edges) - expected).abs() < 4.0 * (2.0 * expected).sqrt());
    }

    #[test]
    fn exact_measurements_give_the_true_path() {
        let Drive { truth, odometry, mut edges } = drive().unwrap();
        for edge in &mut edges {
            edge.measured = truth[edge.from].inverse() * truth[edge.to];
        }
        assert!(distance(&optimise(&odometry, &edges).unwrap(), &truth) < 1e-6);
    }

    #[test]
    fn the_picture_goes_to_the_given_path_or_the_error_names_it() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("path.svg");
        run(Arguments { output: output.clone() }).unwrap();
        assert_eq!(std::fs::read_to_string(output).unwrap().matches("<polyline").count(), 4);
        let error = run(Arguments { output: folder.path().join("missing/path.svg") }).unwrap_err();
        assert!(error.to_string().contains("missing"));
    }
}
