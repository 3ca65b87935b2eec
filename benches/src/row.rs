//! One operation and those who compete in it.

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use crate::answer::Answer;
use crate::input::Input;

/// A list of [`Spec`]s. Each has a name, perhaps a target in brackets, its inputs in `f64`, and its
/// contenders. A contender names the type that it wants an input as; `ours<L>` stands for both layouts.
///
/// ```text
/// rows! { within 1e-5;
///     "dot, f32" some(|r| [r.vector::<3>(), r.vector()]) => {
///         ours |[a, b]: [Vector3<f32>; 2]| a.dot(b);
///         "glam" |[a, b]: [Vec3; 2]| a.dot(b);
///     }
/// }
/// ```
///
/// A pattern copies what it binds, unless it says `ref`.
macro_rules! rows {
    (within $tolerance:expr; $(
        $name:tt $([$target:literal])? $make:ident $arguments:tt => {
            ours $(<$layout:ident>)? |$input:tt: $type:ty| $ours:expr;
            $($peer:literal |$peer_input:tt: $peer_type:ty| $theirs:expr;)+
        }
    )*) => {
        vec![$($crate::Spec::new($name, || {
            let sources = $make $arguments;
            let ours = $crate::row::rows!(@ours sources $($layout)? |$input: $type| $ours);
            let peers = vec![$($crate::row::rows!(@one sources $peer |$peer_input: $peer_type| $theirs)),+];
            $crate::Row::new($tolerance, ours, peers)
        })$(.with_target($target))?),*]
    };
    (@ours $sources:ident |$input:tt: $type:ty| $ours:expr) => {
        vec![$crate::row::rows!(@one $sources "laymat" |$input: $type| $ours)]
    };
    (@ours $sources:ident $layout:ident |$input:tt: $type:ty| $ours:expr) => {
        $crate::row::both_layouts!(|$layout, name| $crate::row::rows!(@one $sources name |$input: $type| $ours))
    };
    (@one $sources:ident $name:tt |$input:tt: $type:ty| $operation:expr) => {{
        #[allow(unused_parens, clippy::needless_borrowed_reference)]
        let operation = |&$input: &$type| $operation;
        $crate::Contender::each($name, &$sources, operation)
    }};
}
pub(crate) use rows;

/// The name of a row about square matrices of one size.
#[cfg(feature = "sizes")]
macro_rules! name {
    ($n:literal, $operation:literal) => {
        concat!($n, "x", $n, " ", $operation, ", f64")
    };
}
#[cfg(feature = "sizes")]
pub(crate) use name;

/// Our contender in each layout, from an expression that names the layout.
macro_rules! both_layouts {
    (|$layout:ident, $name:ident| $contender:expr) => {
        vec![
            {
                type $layout = laymat::ColumnMajor;
                let $name = "laymat column-major";
                $contender
            },
            {
                type $layout = laymat::RowMajor;
                let $name = "laymat row-major";
                $contender
            },
        ]
    };
}
pub(crate) use both_layouts;

/// Rows that are judged together.
pub struct Family {
    pub name: &'static str,
    /// The largest geometric mean of the rows' ratios.
    pub target: Option<f64>,
    /// The largest ratio of a row that has no target of its own.
    pub ceiling: Option<f64>,
    pub specs: Vec<Spec>,
}

/// A row that is yet to be built, as some take a lot of memory.
pub struct Spec {
    pub name: &'static str,
    /// The largest ratio allowed. Only whole tasks and batches have one.
    pub target: Option<f64>,
    pub build: fn() -> Row,
}

impl Spec {
    pub fn new(name: &'static str, build: fn() -> Row) -> Self {
        Self { name, target: None, build }
    }

    pub fn with_target(self, target: f64) -> Self {
        Self { target: Some(target), ..self }
    }
}

pub struct Row {
    /// Column-major, then row-major; or just one where there is no layout.
    pub ours: Vec<Contender>,
    pub peers: Vec<Contender>,
}

impl Row {
    /// # Panics
    /// Unless every contender's answers are within `tolerance` of ours, relative to their size.
    pub fn new(tolerance: f64, ours: Vec<Contender>, peers: Vec<Contender>) -> Self {
        let expected = &ours[0].answers;
        for other in ours.iter().chain(&peers).filter(|other| !other.answers.is_empty()) {
            assert_eq!(other.answers.len(), expected.len(), "{} gives other shapes", other.name);
            for (a, b) in expected.iter().zip(&other.answers) {
                let agree = (a - b).abs() <= tolerance * a.abs().max(1.0);
                assert!(agree, "{} gives {b} where laymat gives {a}", other.name);
            }
        }
        Self { ours, peers }
    }
}

/// One library's way to do an operation.
pub struct Contender {
    pub name: &'static str,
    /// Does the operation `count` times.
    pub run: Box<dyn FnMut()>,
    pub count: usize,
    /// Its worst error, in a row whose contenders do not agree.
    pub error: Option<f64>,
    answers: Vec<f64>,
}

/// Inputs and outputs. Contenders share them where they can, as their place in memory matters.
pub type Buffers<I, O> = Rc<RefCell<(Vec<I>, Vec<O>)>>;

/// The answers of a large batch are compared at this many places, evenly spread.
const ANSWERS_COMPARED: usize = 4096;

impl Contender {
    /// Calls `operation` on each input in turn, as a loop in a user's program would. The inputs
    /// are converted beforehand, and hidden from the optimiser one at a time.
    pub fn each<S, I: Input<S> + 'static, O: Answer + 'static>(
        name: &'static str,
        source: &[S],
        operation: impl Fn(&I) -> O + 'static,
    ) -> Self {
        let inputs: Vec<I> = source.iter().map(I::of).collect();
        let outputs = inputs.iter().map(&operation).collect();
        Self::batch(name, Rc::new(RefCell::new((inputs, outputs))), move |inputs, outputs| {
            for (input, output) in inputs.iter().zip(outputs) {
                *output = operation(black_box(input));
            }
        })
    }

    /// Gives `operation` all inputs, and collects the results that it makes of them.
    pub fn all<S, I: Input<S> + 'static, O: Answer + 'static>(
        name: &'static str,
        source: &[S],
        operation: impl Fn(&[I], &mut Vec<O>) + 'static,
    ) -> Self {
        let inputs: Vec<I> = source.iter().map(I::of).collect();
        let mut outputs = Vec::new();
        operation(&inputs, &mut outputs);
        let answers = outputs.numbers();
        let run = move || {
            outputs.clear();
            operation(black_box(&inputs), black_box(&mut outputs));
        };
        Self { name, run: Box::new(run), count: source.len(), error: None, answers }
    }

    /// Hands all inputs and all outputs to `operation` at once.
    pub fn batch<I: 'static, O: Answer + 'static>(
        name: &'static str,
        buffers: Buffers<I, O>,
        operation: impl Fn(&[I], &mut [O]) + 'static,
    ) -> Self {
        let shared = Rc::clone(&buffers);
        let run = move || {
            let (inputs, outputs) = &mut *shared.borrow_mut();
            operation(black_box(inputs), black_box(outputs));
        };
        run();
        let outputs = &buffers.borrow().1;
        let compared = outputs.iter().step_by(outputs.len().div_ceil(ANSWERS_COMPARED));
        let answers = compared.flat_map(O::numbers).collect();
        Self { name, run: Box::new(run), count: outputs.len(), error: None, answers }
    }

    /// For a row that sets speed against accuracy. The error is taken over all answers.
    pub fn judged(self, error: impl Fn(&[f64]) -> f64) -> Self {
        Self { error: Some(error(&self.answers)), ..self.uncompared() }
    }

    /// For a yardstick that does not compute the same thing.
    pub fn uncompared(self) -> Self {
        Self { answers: Vec::new(), ..self }
    }
}
