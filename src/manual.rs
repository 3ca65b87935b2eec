//! The manual, which is also the `docs` folder of the package. Begin with [`getting_started`].

// This file has two uses. Rustdoc shows it as a module of laymat. It is also the library of the
// package in `tests`, which runs the snippets, since they need crates that laymat does not.

#![cfg(any(not(doctest), all(feature = "fixed", feature = "serde")))]

/// Makes a module of each page, and of each example that a page links to.
///
/// A page writes a link as `[text][accuracy.md]`, and ends with `[accuracy.md]: accuracy.md`, which
/// serves readers of the folder. Markdown takes the first definition of a label, so for rustdoc we
/// put one that leads to the module in front of the page.
macro_rules! manual {
    (
        pages { $($(#[$attribute:meta])* $page:ident: $file:literal,)* }
        examples { $($example:ident: $source:literal,)* }
        sections { $($label:literal => $target:literal,)* }
    ) => {
        #[cfg(not(doctest))]
        macro_rules! links {
            () => {
                concat!(
                    $("[", $file, "]: crate::manual::", stringify!($page), "\n",)*
                    $("[", $source, "]: crate::manual::examples::", stringify!($example), "\n",)*
                    $("[", $label, "]: crate::manual::", $target, "\n",)*
                    "\n",
                )
            };
        }

        $(
            #[cfg_attr(not(doctest), doc = links!())]
            #[doc = include_str!(concat!("../docs/", $file))]
            $(#[$attribute])*
            pub mod $page {}
        )*

        /// The source of the examples that the pages mention.
        #[cfg(not(doctest))]
        pub mod examples {
            $(
                #[doc = concat!("`docs/", $source, "`\n\n````text")]
                #[doc = include_str!(concat!("../docs/", $source))]
                #[doc = "````"]
                pub mod $example {}
            )*
        }
    };
}

manual! {
    pages {
        getting_started: "getting-started.md",
        generic_code: "generic-code.md",
        look_at: "look-at.md",
        conventions: "conventions.md",
        lenses: "lenses.md",
        frames_and_motion: "frames-and-motion.md",
        config_files: "config-files.md",
        recipes: "recipes.md",
        decompositions: "decompositions.md",
        fixed_point: "fixed-point.md",
        accuracy: "accuracy.md",
        performance: "performance.md",
        #[cfg(any(not(doctest), all(
            feature = "approx-07",
            feature = "bytemuck",
            feature = "encase-013",
            feature = "glam-034",
            feature = "mint",
            feature = "nalgebra-035",
            feature = "ndarray-017",
            feature = "num-dual-016",
            feature = "quickcheck",
        )))]
        interop: "interop.md",
        architecture: "architecture.md",
        changelog: "changelog.md",
    }
    examples {
        attitude_filter: "examples/attitude/filter.rs",
        attitude_firmware: "examples/attitude/firmware.rs",
        calibration: "examples/calibration.rs",
        cart_pole: "examples/cart_pole.rs",
        cart_pole_settings: "examples/cart_pole.toml",
        kalman: "examples/kalman.rs",
        kalman_settings: "examples/kalman.toml",
        large_fit: "examples/large_fit.rs",
        lockstep: "examples/lockstep.rs",
        normals: "examples/normals.rs",
        pose_graph: "examples/pose_graph/optimise.rs",
        rigid_fit: "examples/rigid_fit.rs",
        visual_inertial: "examples/visual_inertial/filter.rs",
    }
    sections {
        "accuracy.md#lookat" => "accuracy#lookat",
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
