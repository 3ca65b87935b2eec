//! The forms that files come in.

use std::fs;

use image::{ImageFormat, Rgb, RgbImage};

use super::{FRONT, Folder, SQUARE};

#[test]
fn a_scene_is_the_same_in_toml_json_and_yaml() {
    let value: toml::Table = FRONT.replace("width = 40", "width = 40.0").parse().unwrap();
    let (json, yaml) = (serde_json::to_string(&value), serde_saphyr::to_string(&value));
    let folder = Folder::new().with("a.json", format!("\u{feff}{}", json.unwrap()));
    let folder = folder.with("a.YML", yaml.unwrap());
    let [toml, json, yaml] = ["scene.toml", "a.json", "a.YML"].map(|scene| {
        folder.run(&format!("--model model.obj --scene {scene} --out a.png")).unwrap();
        folder.read("a.png")
    });
    assert!(toml == json && toml == yaml);
}

#[test]
fn a_model_is_the_same_however_it_was_saved() {
    let utf16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 10] = [
        utf16,
        SQUARE.replace('\n', "\r").into(),
        format!("\u{feff}{SQUARE}").into(),
        SQUARE.replace('\n', " \r\n\r\n").replace(' ', "\t").into(),
        SQUARE.replace('\n', " # a comment\n").into(),
        [b"# caf\xe9\n", SQUARE.as_bytes()].concat(),
        SQUARE.replace(" 3/3", " \\\n 3/3").into(),
        SQUARE.replace("1/1 2/2 3/3 4/4", "-4/-4 -3/-3 -2/-2 -1/-1").into(),
        SQUARE
            .replace("f 1/1", "mtllib absent.mtl\no a\ng b\ns off\nusemtl c\nl 1 2\nf 1/1")
            .into(),
        SQUARE.replace("3/3 4/4", "3/3\nvn 0 0 1\nf 1/1/1 3/3/1 4/4/1\nf 1/1 1/1 2/2").into(),
    ];
    let ramp = RgbImage::from_fn(8, 8, |x, y| Rgb([30 * x as u8, 30 * y as u8, 99]));
    let picture = |model: &[u8]| {
        Folder::new().with_image("t.png", &ramp).with("model.obj", model).picture("--texture t.png")
    };
    for (index, form) in forms.iter().enumerate() {
        assert!(picture(form) == picture(SQUARE.as_bytes()), "form {index}");
    }
}

#[test]
fn textures_are_read_from_png_tga_and_jpeg() {
    let flat = RgbImage::from_pixel(8, 8, Rgb([128; 3]));
    for name in ["t.png", "t.tga", "t.jpg"] {
        let picture = Folder::new().with_image(name, &flat).picture(&format!("--texture {name}"));
        assert_eq!(picture[(20, 20)].0, [128; 3], "{name}");
    }
}

#[test]
fn the_picture_replaces_an_old_file_in_the_format_of_its_name_and_leaves_no_other() {
    let folder = Folder::new().with("out.TGA", "old");
    let expected = folder.picture("");
    folder.run("--model model.obj --scene scene.toml --out out.TGA").unwrap();
    let written = image::load_from_memory_with_format(&folder.read("out.TGA"), ImageFormat::Tga);
    assert_eq!(written.unwrap().into_rgb8(), expected);
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn a_link_and_its_target_s_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("target.png", "old");
    fs::set_permissions(folder.path("target.png"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target.png", folder.path("out.png")).unwrap();
    folder.picture("");
    assert!(folder.path("out.png").is_symlink());
    assert_eq!(folder.path("target.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
