//! One operation and those who compete in it.

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use crate::answer::Answer;

/// A row that is yet to be built, as some take a lot of memory.
pub struct Spec {
    pub name: &'static str,
    /// The largest ratio allowed: column-major, then row-major.
    pub targets: [f64; 2],
    pub build: fn() -> Row,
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
    answers: Vec<f64>,
}

/// Inputs and outputs. Contenders share them where they can, as their place in memory matters.
pub type Buffers<I, O> = Rc<RefCell<(Vec<I>, Vec<O>)>>;

/// The answers of a large batch are compared at this many places, evenly spread.
const ANSWERS_COMPARED: usize = 4096;

impl Contender {
    /// Calls `operation` on each input in turn, as a loop in a user's program would. The inputs
    /// are converted beforehand, and hidden from the optimiser one at a time.
    pub fn each<S, I: 'static, O: Answer + 'static>(
        name: &'static str,
        source: &[S],
        convert: impl Fn(&S) -> I,
        operation: impl Fn(&I) -> O + 'static,
    ) -> Self {
        let inputs: Vec<I> = source.iter().map(convert).collect();
        let outputs = inputs.iter().map(&operation).collect();
        Self::batch(name, Rc::new(RefCell::new((inputs, outputs))), move |inputs, outputs| {
            for (input, output) in inputs.iter().zip(outputs) {
                *output = operation(black_box(input));
            }
        })
    }

    /// Hands all inputs to `operation` at once.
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
        Self { name, run: Box::new(run), count: outputs.len(), answers }
    }

    /// For a yardstick that does not compute the same thing.
    pub fn uncompared(self) -> Self {
        Self { answers: Vec::new(), ..self }
    }
}
