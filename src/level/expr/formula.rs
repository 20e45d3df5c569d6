use super::{BatchScope, Contrasts, Expr, Lanes, Runtime, SyntaxError, batch};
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
        formula.constant().map_or(Ok(0.0), |value| formula.checked(value)).map_err(|problem| *problem)?;
        Ok(formula)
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

    /// Whether it reads BulletML's `$loop.index`.
    pub fn counts_loops(&self) -> bool {
        self.expr.counts_loops()
    }

    pub fn contrasts(&self) -> Contrasts {
        self.expr.contrasts()
    }

    pub fn is_random(&self) -> bool {
        self.draws() != Some(0)
    }

    #[inline(always)]
    pub fn eval(&self, slots: &[f64], runtime: &mut impl Runtime) -> Result<f64, Box<Problem>> {
        self.checked(self.expr.eval(slots, runtime))
    }

    /// Gives `None` if any value is past the limit. It must [always draw the same number](Self::draws).
    #[inline(always)]
    pub fn eval_batch(&self, scope: &mut BatchScope) -> Option<Lanes> {
        let values = batch::eval(&self.expr, scope);
        values.iter().fold(true, |all, value| all & (value.abs() <= self.limit)).then_some(values)
    }

    /// As [`Self::eval_batch`], for a caller that has no use for some of the lanes, and checks the others itself.
    #[inline(always)]
    pub fn eval_batch_unchecked(&self, scope: &mut BatchScope) -> Lanes {
        batch::eval(&self.expr, scope)
    }

    #[inline(always)]
    fn checked(&self, value: f64) -> Result<f64, Box<Problem>> {
        if value.abs() <= self.limit { Ok(value) } else { Err(self.refuse(value, self.limit)) }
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
