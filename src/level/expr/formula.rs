use super::eval::eval;
use super::{Bindings, Contrasts, Expr, LaneSet, SyntaxError};
use crate::level::{Problem, Sources, Span};

/// An expression as the value of a key: it knows where it was written and what it may come to.
#[derive(Clone, Debug)]
pub struct Formula {
    expr: Expr,
    /// The largest magnitude that may be stored.
    limit: f64,
    key: Box<str>,
    pub span: Span,
    /// The work of one evaluation.
    pub terms: u32,
    /// A bit for each slot that it reads.
    pub reads: u128,
}

/// Where it is written changes no run.
impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        (&self.expr, self.limit) == (&other.expr, other.limit)
    }
}

impl Formula {
    /// Refuses at once a constant that could never be stored.
    pub fn new(expr: Expr, key: &str, span: Span, limit: f64) -> Result<Self, Problem> {
        let formula =
            Self { terms: expr.terms(), reads: expr.slots_read(), expr, limit, key: key.into(), span };
        match formula.constant() {
            Some(value) if !formula.allows(value) => Err(*formula.refuse(value, limit)),
            _ => Ok(formula),
        }
    }

    /// What a key is when it is left out.
    pub fn implied(expr: Expr) -> Self {
        Self {
            terms: 0,
            reads: expr.slots_read(),
            expr,
            limit: f64::MAX,
            key: "".into(),
            span: Span::default(),
        }
    }

    /// Parses `text`, which was written somewhere inside `span`.
    pub fn parse(
        text: &str,
        span: Span,
        sources: &Sources,
        resolve: &dyn Fn(&str, Span) -> Result<Expr, SyntaxError>,
    ) -> Result<Expr, Problem> {
        super::parse(text, resolve).map_err(|problem| {
            // With escapes in it the text is not there to be found, and the whole value is marked instead.
            let start = sources.text(span).find(text).map(|start| span.start + start as u32);
            let shift = |start| Span { start: start + problem.span.start, end: start + problem.span.end };
            Problem { span: start.map_or(span, shift), ..problem }
        })
    }

    /// The key or the name that it is the value of.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn constant(&self) -> Option<f64> {
        if let Expr::Constant(value) = self.expr { Some(value) } else { None }
    }

    /// How many random numbers an evaluation draws, if that is always the same.
    pub fn draws(&self) -> Option<u32> {
        self.expr.draws()
    }

    pub fn contrasts(&self) -> Contrasts {
        self.expr.contrasts()
    }

    /// A bit for each [live](crate::level::live) name that it reads.
    pub fn live_reads(&self) -> u128 {
        self.expr.live_names_read()
    }

    pub fn is_random(&self) -> bool {
        self.draws() != Some(0)
    }

    /// Evaluates it for `lanes`, and refuses the first of their values that is past its limit.
    #[inline(always)]
    pub fn eval<const N: usize>(
        &self,
        names: &mut impl Bindings<N>,
        lanes: LaneSet,
    ) -> Result<[f64; N], Box<Problem>> {
        // A constant has been checked already.
        if let Expr::Constant(value) = self.expr {
            return Ok([value; N]);
        }
        let values = eval(&self.expr, names, lanes);
        if values.iter().fold(true, |all, &value| all & self.allows(value)) {
            return Ok(values);
        }
        match lanes.matching(&values, |value| !self.allows(value)).next() {
            Some(lane) => Err(self.refuse(values[lane], self.limit)),
            None => Ok(values),
        }
    }

    #[inline(always)]
    fn allows(&self, value: f64) -> bool {
        value.abs() <= self.limit
    }

    #[cold]
    pub fn refuse(&self, value: f64, limit: f64) -> Box<Problem> {
        let key = &self.key;
        Box::new(if value.is_finite() {
            let value = if value.abs() < 1e15 { format!("{value}") } else { format!("{value:e}") };
            Problem::new(self.span, format!("`{key}` comes to {value}, past the limit of {limit}"))
        } else {
            Problem::new(self.span, format!("`{key}` comes to {value}, which is not a finite number"))
                .with_help("look for a division by zero, or the root of a negative number")
        })
    }
}
