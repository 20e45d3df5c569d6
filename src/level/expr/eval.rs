//! The value of an expression, for one bullet or for a batch. Each lane gets what it would get alone.

use multiversion::multiversion;

use super::lanes::{LaneSet, each_lane};
use super::tree::{Binary, Expr, ThreadValue, Unary, chosen};
use crate::level::live;
use crate::level::slot::Scope;

/// These are the same for every expression of a tick.
#[derive(Clone, Debug)]
pub struct LevelValues {
    pub rank: f64,
    /// The difficulties are numbered from 0 to 3.
    pub difficulty: usize,
    pub level_vars: Scope,
    pub live: live::Values,
}

impl Default for LevelValues {
    fn default() -> Self {
        Self { rank: 0.0, difficulty: 0, level_vars: [0.0; _], live: [0.0; _] }
    }
}

/// Bindings give an expression its names and its random numbers, for `N` lanes.
pub trait Bindings<const N: usize> {
    fn level_values(&self) -> &LevelValues;

    fn slot(&self, slot: usize) -> [f64; N];

    /// Draws a number in [0, 1) for each of `lanes`.
    fn draw(&mut self, lanes: LaneSet) -> [f64; N];

    /// Only BulletML asks for this.
    fn thread_value(&self, _: ThreadValue) -> f64 {
        0.0
    }
}

/// Only the values of `lanes` mean anything. Operands are evaluated from left to right, and a lane takes no part in a
/// branch that is not its own, which fixes the order of its random draws.
#[inline(always)]
pub(super) fn eval<const N: usize, B: Bindings<N>>(expr: &Expr, names: &mut B, lanes: LaneSet) -> [f64; N] {
    // Most keys and most operands are leaves, which need no call.
    match *expr {
        Expr::Constant(value) => [value; N],
        _ if N == 1 => eval_one(expr, names),
        _ => eval_batch(expr, names, lanes),
    }
}

fn eval_one<const N: usize, B: Bindings<N>>(expr: &Expr, names: &mut B) -> [f64; N] {
    eval_node(expr, names, LaneSet::ONE)
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
fn eval_batch<const N: usize, B: Bindings<N>>(expr: &Expr, names: &mut B, lanes: LaneSet) -> [f64; N] {
    eval_node(expr, names, lanes)
}

/// Gives each of the `cheap` operators a loop of its own, since a loop vectorises only if its operator is a constant.
macro_rules! apply_to_lanes {
    ($operator:expr, $kind:ident: $($cheap:ident)*; $a:ident $($b:ident)?; $dear:expr) => {
        apply_to_lanes!(@arms $operator, $kind: $($cheap)*; lane ($a[lane] $(, $b[lane])?); $dear)
    };
    (@arms $operator:expr, $kind:ident: $($cheap:ident)*; $lane:ident $operands:tt; $dear:expr) => {
        match $operator {
            $($kind::$cheap => each_lane(|$lane| $kind::$cheap.apply $operands),)*
            _ => $dear,
        }
    };
}

#[inline(always)]
fn eval_node<const N: usize, B: Bindings<N>>(expr: &Expr, names: &mut B, lanes: LaneSet) -> [f64; N] {
    match expr {
        Expr::Constant(value) => [*value; N],
        Expr::Slot(slot) => names.slot(usize::from(*slot)),
        Expr::Thread(value) => [names.thread_value(*value); N],
        Expr::Rank => [names.level_values().rank; N],
        Expr::LevelVar(slot) => [names.level_values().level_vars[usize::from(*slot)]; N],
        Expr::Live(index) => [names.level_values().live[usize::from(*index)]; N],
        Expr::Unary(operator, operand) => {
            let a = eval(operand, names, lanes);
            apply_to_lanes!(operator, Unary: Negate Not Abs Sqrt Floor; a;
                without_repeats(&a, &a, lanes, |a, _| operator.apply(a)))
        }
        Expr::Binary(operator, operands) => {
            let a = eval(&operands[0], names, lanes);
            let b = eval(&operands[1], names, lanes);
            apply_to_lanes!(operator, Binary: Add Subtract Multiply Divide Less LessOrEqual Greater GreaterOrEqual
                Equal NotEqual And Or Min Max; a b; without_repeats(&a, &b, lanes, |a, b| operator.apply(a, b)))
        }
        Expr::Rand(bounds) => {
            let low = eval(&bounds[0], names, lanes);
            let high = eval(&bounds[1], names, lanes);
            lerp(low, high, names.draw(lanes))
        }
        Expr::Clamp(operands) => {
            let value = eval(&operands[0], names, lanes);
            let low = eval(&operands[1], names, lanes);
            let high = eval(&operands[2], names, lanes);
            each_lane(|lane| Binary::Min.apply(Binary::Max.apply(value[lane], low[lane]), high[lane]))
        }
        Expr::Lerp(operands) => {
            let from = eval(&operands[0], names, lanes);
            let to = eval(&operands[1], names, lanes);
            lerp(from, to, eval(&operands[2], names, lanes))
        }
        Expr::If(operands) => {
            let condition = eval(&operands[0], names, lanes);
            let taken =
                each_lane(|lane| (!condition[lane].is_nan()).then_some(usize::from(condition[lane] == 0.0)));
            branch(&operands[1..], taken, names, lanes)
        }
        Expr::Diff(operands) => eval(&operands[names.level_values().difficulty], names, lanes),
        Expr::Choose(operands) => {
            let index = eval(&operands[0], names, lanes);
            branch(&operands[1..], each_lane(|lane| chosen(index[lane], operands.len() - 1)), names, lanes)
        }
    }
}

#[inline(always)]
fn lerp<const N: usize>(from: [f64; N], to: [f64; N], share: [f64; N]) -> [f64; N] {
    each_lane(|lane| from[lane] + (to[lane] - from[lane]) * share[lane])
}

/// Gives each lane the value of the branch that it has `taken`, or else what is not a number.
#[inline(always)]
fn branch<const N: usize, B: Bindings<N>>(
    branches: &[Expr],
    taken: [Option<usize>; N],
    names: &mut B,
    lanes: LaneSet,
) -> [f64; N] {
    let mut values = [f64::NAN; N];
    let mut left = lanes.matching(&taken, |branch| branch.is_some());
    while let Some(branch) = left.into_iter().next().and_then(|first| taken[first]) {
        let takers = left.matching(&taken, |other| other == Some(branch));
        let of_branch = eval(&branches[branch], names, takers);
        values = each_lane(|lane| if takers.has(lane) { of_branch[lane] } else { values[lane] });
        left = left.without(takers);
    }
    values
}

/// Applies a dear function, whose operands are often the same for a whole batch.
#[inline(always)]
fn without_repeats<const N: usize>(
    a: &[f64; N],
    b: &[f64; N],
    lanes: LaneSet,
    function: impl Fn(f64, f64) -> f64,
) -> [f64; N] {
    let mut values = [0.0; N];
    let mut last = None;
    for lane in lanes {
        let bits = [a[lane].to_bits(), b[lane].to_bits()];
        values[lane] = match last {
            Some((operands, value)) if operands == bits => value,
            _ => function(a[lane], b[lane]),
        };
        last = Some((bits, values[lane]));
    }
    values
}
