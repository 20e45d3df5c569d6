//! Text to an [`Expr`], by precedence climbing. Constant parts are worked out on the way.

use std::ops::Range;

use super::{Binary, Expr, Unary};
use crate::level::{Problem, Span, limits};
use crate::math::TICKS_PER_SECOND;

/// A problem whose span counts from the start of the expression.
pub type SyntaxError = Problem;

/// Binding strengths, weakest first.
const OR: u8 = 1;
const AND: u8 = 2;
const COMPARISON: u8 = 3;
const SUM: u8 = 4;
const PRODUCT: u8 = 5;
const POWER: u8 = 6;

/// A sign comes before any other that it begins with.
const OPERATORS: [(&str, Binary, u8); 14] = [
    ("or", Binary::Or, OR),
    ("and", Binary::And, AND),
    ("<=", Binary::LessOrEqual, COMPARISON),
    (">=", Binary::GreaterOrEqual, COMPARISON),
    ("==", Binary::Equal, COMPARISON),
    ("!=", Binary::NotEqual, COMPARISON),
    ("<", Binary::Less, COMPARISON),
    (">", Binary::Greater, COMPARISON),
    ("+", Binary::Add, SUM),
    ("-", Binary::Subtract, SUM),
    ("*", Binary::Multiply, PRODUCT),
    ("/", Binary::Divide, PRODUCT),
    ("%", Binary::Modulo, PRODUCT),
    ("^", Binary::Power, POWER),
];

const FUNCTIONS: [&str; 14] = [
    "sin", "cos", "sqrt", "abs", "floor", "min", "max", "angle_of", "rand", "clamp", "lerp", "if", "diff",
    "choose",
];

/// The signs of other languages, and the words that stand for them here.
const FOREIGN_SIGNS: [(&str, &str); 4] = [("&&", "and"), ("||", "or"), ("!", "not"), ("=", "==")];

/// `resolve` says what a name stands for, given its place in `text`.
pub fn parse(
    text: &str,
    resolve: &dyn Fn(&str, Span) -> Result<Expr, SyntaxError>,
) -> Result<Expr, SyntaxError> {
    if text.chars().filter(|letter| !letter.is_whitespace()).count() > limits::EXPRESSION_CHARS {
        let message =
            format!("this expression is longer than the limit of {} characters", limits::EXPRESSION_CHARS);
        return Err(error(0..1, message));
    }
    let mut parser = Parser { text, place: 0, depth: 0, resolve };
    let expr = parser.expression(OR)?;
    if parser.rest().is_empty() { Ok(expr) } else { Err(parser.expected("an operator such as `+` or `*`")) }
}

fn error(range: Range<usize>, message: String) -> SyntaxError {
    Problem::new(range.into(), message)
}

/// Anything that is not ASCII may be, so that accents work in either Unicode form.
fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$') || !letter.is_ascii() && !letter.is_whitespace()
}

struct Parser<'a> {
    text: &'a str,
    place: usize,
    depth: usize,
    resolve: &'a dyn Fn(&str, Span) -> Result<Expr, SyntaxError>,
}

impl<'a> Parser<'a> {
    /// What is left, from its first letter that is not a space.
    fn rest(&mut self) -> &'a str {
        self.take_while(char::is_whitespace);
        &self.text[self.place..]
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.place..];
        let length = rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        self.place += length;
        &rest[..length]
    }

    /// A word must be there whole, and not as the start of a name.
    fn is_next(&mut self, sign: &str) -> bool {
        let is_word = sign.starts_with(is_in_name);
        self.rest().strip_prefix(sign).is_some_and(|after| !(is_word && after.starts_with(is_in_name)))
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.is_next(sign);
        self.place += if is_next { sign.len() } else { 0 };
        is_next
    }

    fn expected(&mut self, what: &str) -> SyntaxError {
        if let Some((sign, word)) = FOREIGN_SIGNS.into_iter().find(|(sign, _)| self.is_next(sign)) {
            return error(
                self.place..self.place + sign.len(),
                format!("there is no `{sign}`: write `{word}`"),
            );
        }
        match self.rest().chars().next() {
            Some(found) => {
                error(self.place..self.place + found.len_utf8(), format!("expected {what}, found `{found}`"))
            }
            None => error(self.place..self.place, format!("expected {what}, but the expression ends")),
        }
    }

    fn close(&mut self) -> Result<(), SyntaxError> {
        if self.take(")") { Ok(()) } else { Err(self.expected("`)`")) }
    }

    /// Reads on for as long as operators bind at least as strongly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Result<Expr, SyntaxError> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this expression is nested deeper than the limit of {}", limits::NESTING);
            return Err(error(self.place..self.place, message));
        }
        let mut left = self.operand()?;
        while let Some(&(sign, operator, strength)) = OPERATORS.iter().find(|(sign, ..)| self.is_next(sign))
            && strength >= weakest
        {
            self.place += sign.len();
            let groups_to_the_right = strength == POWER;
            let right = self.expression(if groups_to_the_right { strength } else { strength + 1 })?;
            left = Expr::binary(operator, left, right);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, SyntaxError> {
        if self.is_next("not") && self.means_negation() {
            self.take("not");
            return Ok(Expr::unary(Unary::Not, self.expression(COMPARISON)?));
        }
        if self.take("-") {
            return Ok(Expr::unary(Unary::Negate, self.expression(POWER)?));
        }
        if self.take("+") {
            return self.expression(POWER);
        }
        if self.take("(") {
            let inner = self.expression(OR)?;
            return self.close().map(|()| inner);
        }
        match self.rest().chars().next() {
            Some('0'..='9' | '.') => self.number(),
            Some(letter) if letter.is_alphabetic() || matches!(letter, '_' | '$') => self.name_or_call(),
            _ => Err(self.expected("a number, a name or `(`")),
        }
    }

    /// Says whether the word `not`, which comes next, is the operator. A level may have a name that is spelt the same.
    fn means_negation(&mut self) -> bool {
        let after = self.rest()["not".len()..].trim_start();
        after.starts_with(|letter| is_in_name(letter) || matches!(letter, '(' | '.'))
            || (self.resolve)("not", Span::default()).is_err()
    }

    fn number(&mut self) -> Result<Expr, SyntaxError> {
        let start = self.place;
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '.';
        if self.take_while(is_part).ends_with(['e', 'E']) && self.text[self.place..].starts_with(['+', '-']) {
            self.place += 1;
            self.take_while(is_part);
        }
        let written = &self.text[start..self.place];
        let (digits, unit) =
            written.strip_suffix('s').map_or((written, 1), |seconds| (seconds, TICKS_PER_SECOND));
        let value: f64 =
            digits.parse().map_err(|_| error(start..self.place, format!("`{written}` is not a number")))?;
        Ok(Expr::Constant(value * f64::from(unit)))
    }

    fn name_or_call(&mut self) -> Result<Expr, SyntaxError> {
        let start = self.place;
        // Only BulletML's variables have dots, as `$loop.index` does.
        let has_dots = self.rest().starts_with('$');
        let name = self.take_while(|letter| is_in_name(letter) || has_dots && letter == '.');
        let span = Span::from(start..self.place);
        if !self.take("(") {
            return (self.resolve)(name, span);
        }
        let mut arguments = Vec::new();
        while !self.rest().starts_with(')') && (arguments.is_empty() || self.take(",")) {
            arguments.push(self.expression(OR)?);
        }
        self.close()?;
        call(name, span, arguments)
    }
}

fn call(name: &str, span: Span, arguments: Vec<Expr>) -> Result<Expr, SyntaxError> {
    fn exactly<const N: usize>(
        name: &str,
        span: Span,
        arguments: Vec<Expr>,
    ) -> Result<[Expr; N], SyntaxError> {
        let values = if N == 1 { "value" } else { "values" };
        let wrong =
            |given: Vec<_>| Problem::new(span, format!("`{name}` takes {N} {values}, not {}", given.len()));
        arguments.try_into().map_err(wrong)
    }
    let unary = |operator, arguments| exactly(name, span, arguments).map(|[a]| Expr::unary(operator, a));
    let binary =
        |operator, arguments| exactly(name, span, arguments).map(|[a, b]| Expr::binary(operator, a, b));
    let chain = |operator, mut arguments: Vec<_>| {
        let further = arguments.split_off(arguments.len().min(2));
        Ok(further.into_iter().fold(binary(operator, arguments)?, |a, b| Expr::binary(operator, a, b)))
    };
    match name {
        "sin" => unary(Unary::Sin, arguments),
        "cos" => unary(Unary::Cos, arguments),
        "sqrt" => unary(Unary::Sqrt, arguments),
        "abs" => unary(Unary::Abs, arguments),
        "floor" => unary(Unary::Floor, arguments),
        "min" => chain(Binary::Min, arguments),
        "max" => chain(Binary::Max, arguments),
        "angle_of" => binary(Binary::AngleOf, arguments),
        "rand" => Ok(Expr::Rand(exactly(name, span, arguments)?.into())),
        "clamp" => Ok(Expr::Clamp(exactly(name, span, arguments)?.into())),
        "lerp" => Ok(Expr::Lerp(exactly(name, span, arguments)?.into())),
        "if" => Ok(Expr::If(exactly(name, span, arguments)?.into())),
        "diff" => Ok(Expr::Diff(exactly(name, span, arguments)?.into())),
        "choose" if arguments.len() > 1 => Ok(Expr::Choose(arguments.into())),
        "choose" => Err(Problem::new(span, "`choose` takes an index and at least one entry")),
        _ => {
            let problem = Problem::unknown(span, "function", name, FUNCTIONS);
            Err(Problem { help: translation(name).map(Into::into).or(problem.help), ..problem })
        }
    }
}

/// How to say what a function of other languages does.
fn translation(function: &str) -> Option<&'static str> {
    Some(match function {
        "atan2" | "atan" => {
            "`angle_of(dx, dy)` gives the direction of a way in degrees, and `aim` is that of the player"
        }
        "tan" => "write `sin(a) / cos(a)`",
        "pow" => "write `a ^ b`",
        "mod" | "fmod" => "write `a % b`",
        "random" => "write `rand(least, most)`",
        "round" => "write `floor(a + 0.5)`",
        "ceil" => "write `-floor(-a)`",
        _ => return None,
    })
}
