//! OpenCV's YAML dialect and its XML.

use laymat::text::{opencv_to_yaml, opencv_yaml};

#[test]
fn only_opencvs_directive_is_dropped() {
    assert_eq!(opencv_yaml("%YAML:1.0\n---\na: 1"), "\n---\na: 1");
    assert_eq!(opencv_yaml("\u{feff}%YAML:1.0\r\na: 1"), "\r\na: 1");
    assert_eq!(opencv_yaml("\n# by hand\n%YAML:1.0\na: 1"), "\na: 1");
    for other in ["", "a: 1\n%YAML:1.0", "%YAML 1.2\n---\na: 1"] {
        assert_eq!(opencv_yaml(other), other);
    }
}

/// In each case a `·` marks where a space must be added, and nothing else may change.
#[test]
fn a_space_is_added_after_keys_and_nowhere_else() {
    for case in [
        "Size:·2\r\nCamera.fx:·-1.5\r\n",
        "M:·!!opencv-matrix\n   rows:·1\n   dt:·\"3d\"\n   data:·[0.5,\n     0.25]\nn:·1",
        "points:\n  - { x:·167, y:·49, lbp:·[ 1, a:b ], in:·{z:·'a, b:c'} }\n  - a:·1\n    b:·2",
        "path:·/home/a:b\nwhen:·10:20\nname:·it's\nnext:·1",
        "url: http://a:80\ntime: 10:20\nlist:\n- http://a\n- C:\\data\n- 10:20\n- a::b",
        "# a:b\na: 1 # c:d\nb: [ 1, # e:f ]\n  {g:·1} ]",
        "s: \"a:b \\\" \nc:d\"\nt: 'it''s\n e:f'\n\"u:v\": {w:·1}",
        "text: |\n  a:b\n\n  {c:d}\nlong: one\n  two:three\nafter:·1",
        "open: [ {a:·1",
        "open: \"a:b",
    ] {
        let fixed = opencv_to_yaml(&case.replace('·', "")).to_string();
        assert_eq!(fixed, case.replace('·', " "));
        assert_eq!(opencv_to_yaml(&fixed).to_string(), fixed);
    }
}

#[cfg(feature = "serde")]
mod loading {
    use laymat::row_major::*;
    use serde::Deserialize;

    use crate::assert_refused;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Storage {
        m: Matrix2<f64>,
        points: Matrix<f32, 2, 3>,
        v: Vector3<f64>,
    }

    const STORED: Storage = Storage {
        m: Matrix::from_rows([[1.0, 2.0], [3.0, 4.0]]),
        points: Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]),
        v: Vector3::new(1.0, 2.0, 3.0),
    };

    #[test]
    fn yaml_edited_by_hand_loads_with_or_without_buffering() {
        #[derive(Deserialize)]
        struct Flattened {
            #[serde(flatten)]
            storage: Storage,
        }
        let file = "%YAML:1.0\nm:!!opencv-nd-matrix\n  sizes:[2, 2]\n  dt:d\n  data:[1., 2.,\n  3., 4.\n  ]\n\
            points: !!opencv-matrix {rows:2, cols:1, dt:\"3f\", data:[1, 2, 3, 4, 5, 6]}\n\
            v: !!opencv-nd-matrix {sizes: [3], dt: d, data: [1, 2, 3]}";
        let yaml = laymat::text::opencv_to_yaml(file).to_string();
        assert_eq!(serde_saphyr::from_str::<Storage>(&yaml).unwrap(), STORED);
        assert_eq!(serde_saphyr::from_str::<Flattened>(&yaml).unwrap().storage, STORED);
    }

    /// The three numbers are a row, a column and the one entry that is not zero.
    #[test]
    fn a_sparse_matrix_is_refused_even_if_its_data_has_the_dense_length() {
        #[derive(Debug, Deserialize)]
        struct OnlyV {
            v: Vector3<f64>,
        }
        let file = "s: !!opencv-sparse-matrix\n  sizes: [3, 1]\n  dt: d\n  data: [2, 0, 5.]\n\
            v: !!opencv-nd-matrix {sizes: [3], dt: d, data: [1, 2, 3]}";
        let load = |file: &str| {
            serde_saphyr::from_str::<OnlyV>(&laymat::text::opencv_to_yaml(file).to_string())
        };
        assert_eq!(load(file).unwrap().v, STORED.v);
        assert_refused(load(&file.replace("v:", "w:").replacen("s:", "v:", 1)), "marks a sparse");
        let in_braces = "{v: !!opencv-sparse-matrix { sizes:[3, 1], dt:d, data:[2, 0, 5.] }}";
        assert_refused(load(in_braces), "marks a sparse");
    }

    #[test]
    fn xml_loads_with_a_plain_derive() {
        let load = |m: &str, v: &str| {
            quick_xml::de::from_str::<Storage>(&format!(
                "<?xml version=\"1.0\"?>\n<opencv_storage>\n{m}\n<points type_id=\"opencv-matrix\">\n  \
                 <rows>2</rows>\n  <cols>1</cols>\n  <dt>\"3f\"</dt>\n  <data>\n    1. 2. 3. 4.\n    \
                 5. 6.</data></points>\n{v}\n</opencv_storage>"
            ))
        };
        let m = "<m type_id=\"opencv-matrix\"><rows>2</rows><cols>2</cols><dt>d</dt><data>1 2\n3 4</data></m>";
        let v =
            "<v type_id=\"opencv-nd-matrix\"><sizes>\n 3</sizes><dt>d</dt><data>1 2 3</data></v>";
        for (m, v) in [
            (m, v),
            ("<m>1 2\n3 4</m>", "<v x=\"1\" y=\"2\" z=\"3\"/>"),
            ("<m rows=\"2\" cols=\"2\"><data>1 3 2 4</data><order>F</order></m>", "<v>1 2 3</v>"),
            ("<m order=\"F\"><sizes>2 2</sizes><data>1 3 2 4</data></m>", v),
        ] {
            assert_eq!(load(m, v).unwrap(), STORED, "{m}");
        }
        assert_refused(load(&m.replace("3 4", "3 4<more/>5"), v), "more than its numbers");
        assert_refused(load(m, &v.replace("nd-", "sparse-")), "sparse");
        assert_refused(load("<m>1 2 3 4</m>", v), "does not say its order");
    }
}
