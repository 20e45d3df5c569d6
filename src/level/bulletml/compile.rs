//! A tree of elements to a [`Pattern`]. Children may come in any order.

use std::collections::HashMap;

use super::xml::Element;
use super::{Action, Amount, Basis, Bullet, Call, Command, Fire, Launch, Pattern};
use crate::level::error::nearest;
use crate::level::expr::{Expr, Formula, ThreadValue};
use crate::level::loader::Loader;
use crate::level::origin::Origin;
use crate::level::{Problem, Span, limits};

const COMMANDS: [&str; 10] = [
    "wait",
    "repeat",
    "action",
    "actionRef",
    "fire",
    "fireRef",
    "changeDirection",
    "changeSpeed",
    "accel",
    "vanish",
];

/// The language's elements besides those.
const PARTS: [&str; 10] = [
    "bulletml",
    "bullet",
    "bulletRef",
    "direction",
    "speed",
    "horizontal",
    "vertical",
    "term",
    "times",
    "param",
];

pub fn is_element(name: &str) -> bool {
    COMMANDS.contains(&name) || PARTS.contains(&name)
}

/// As [`Problem::unknown`], for a word that BulletML does not have. Unless it looks misspelt, it is an extension.
fn unknown_word<'a>(
    span: Span,
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Problem {
    let problem = Problem::unknown(span, kind, word, known.clone());
    match nearest(word, known) {
        Some(_) => problem,
        None => problem.with_help("BulletML does not have this; it is an extension of another implementation, which Seaglow does not support"),
    }
}

struct Compiler<'a> {
    loader: &'a mut Loader,
    origins: &'a mut Vec<Origin>,
    pattern: Pattern,
    /// The index of each action, fire and bullet, by the place of its tag.
    indices: HashMap<Span, usize>,
    /// The same by element name and label. Of two equal labels the last wins.
    labels: HashMap<(&'a str, &'a str), usize>,
}

pub fn pattern<'a>(loader: &'a mut Loader, root: &'a Element, origins: &'a mut Vec<Origin>) -> Pattern {
    let mut compiler = Compiler {
        loader,
        origins,
        pattern: Pattern { root: root.place("bulletml"), ..Pattern::default() },
        indices: HashMap::new(),
        labels: HashMap::new(),
    };
    compiler.pattern.is_horizontal =
        compiler.kind(root, &[("none", false), ("vertical", false), ("horizontal", true)]);
    compiler.number_definitions(root);
    compiler.expect_only(root, &["action", "fire", "bullet"]);
    for child in
        root.children.iter().filter(|child| compiler.indices.contains_key(&child.tag)).collect::<Vec<_>>()
    {
        compiler.call(child, "top");
    }
    if compiler.pattern.tops.is_empty() {
        let problem =
            Problem::warning(root.tag, "no action has a label that begins with `top`, so nothing is fired");
        compiler.loader.report(problem);
    }
    compiler.pattern
}

impl Element {
    fn place(&self, name: &str) -> Origin {
        Origin::new(name, self.tag)
    }

    fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }
}

impl<'a> Compiler<'a> {
    /// Numbers every definition first, so that references may point forwards.
    fn number_definitions(&mut self, element: &'a Element) {
        fn add<T: Default>(list: &mut Vec<T>) -> Option<usize> {
            list.push(T::default());
            Some(list.len() - 1)
        }
        let index = match element.name.as_str() {
            "action" => add(&mut self.pattern.actions),
            "fire" => add(&mut self.pattern.fires),
            "bullet" => add(&mut self.pattern.bullets),
            _ => None,
        };
        if let Some(index) = index {
            self.indices.insert(element.tag, index);
            if let Some(label) = &element.label {
                self.labels.insert((&element.name, label), index);
                if element.name == "action" && label.starts_with("top") {
                    self.pattern.tops.push(Call { target: index, parameters: None });
                }
            }
        }
        element.children.iter().for_each(|child| self.number_definitions(child));
    }

    fn expect_only(&mut self, parent: &Element, allowed: &[&str]) {
        for child in parent
            .children
            .iter()
            .filter(|child| !allowed.contains(&child.name.as_str()))
            .take(limits::ERRORS)
        {
            let problem = match is_element(&child.name) {
                true => Problem::unknown(child.tag, "element", &child.name, allowed.iter().copied()),
                false => unknown_word(child.tag, "element", &child.name, allowed.iter().copied()),
            };
            self.loader.report(Problem {
                message: format!("{} in <{}>", problem.message, parent.name).into(),
                ..problem
            });
        }
    }

    fn required<'e>(&mut self, parent: &'e Element, names: &[&str]) -> Option<&'e Element> {
        let found = names.iter().find_map(|name| parent.child(name));
        self.loader.ok(found
            .ok_or_else(|| Problem::new(parent.tag, format!("<{}> needs a <{}>", parent.name, names[0]))))
    }

    /// What the element's `type` means. The first meaning is the default.
    fn kind<T: Copy>(&mut self, element: &Element, meanings: &[(&str, T)]) -> T {
        let written = element.kind.as_deref().unwrap_or(meanings[0].0);
        let found = meanings.iter().find(|(word, _)| *word == written);
        let unknown = || unknown_word(element.tag, "type", written, meanings.iter().map(|&(word, _)| word));
        self.loader.ok(found.ok_or_else(unknown)).unwrap_or(&meanings[0]).1
    }

    fn formula(&mut self, element: &Element) -> Formula {
        self.expect_only(element, &[]);
        // libbulletml has no limits, so a value that passes one of ours is held to it where it is used.
        let expr = match element.text.trim() {
            "" => Ok(Expr::Constant(0.0)),
            _ => Formula::parse(&element.text, element.content, &self.loader.sources, &variable),
        };
        let formula = expr.and_then(|expr| Formula::new(expr, &element.name, element.content, f64::MAX));
        let formula = self.loader.ok(formula).unwrap_or(Formula::implied(Expr::Constant(1.0)));
        self.pattern.contrasts |= formula.contrasts();
        formula
    }

    fn amount(&mut self, element: &Element) -> Amount {
        let mut bases = [
            ("absolute", Basis::Absolute),
            ("relative", Basis::Relative),
            ("sequence", Basis::Sequence),
            ("aim", Basis::Aim),
        ];
        if element.name == "direction" {
            bases.rotate_right(1);
        }
        Amount { basis: self.kind(element, &bases), value: self.formula(element) }
    }

    fn launch(&mut self, element: &Element) -> Launch {
        let [direction, speed] =
            ["direction", "speed"].map(|name| element.child(name).map(|child| self.amount(child)));
        Launch { direction, speed }
    }

    /// Compiles a definition or a reference. `around` is the nearest label outside it, to name its bullets by.
    fn call(&mut self, element: &Element, around: &str) -> Call {
        if let Some(kind) = element.name.strip_suffix("Ref") {
            return self.reference(element, kind);
        }
        let target = self.indices[&element.tag];
        let name = element.label.as_deref().unwrap_or(around);
        match element.name.as_str() {
            "action" => {
                self.expect_only(element, &COMMANDS);
                self.pattern.actions[target] = self.action(element, name);
            }
            "fire" => {
                self.expect_only(element, &["direction", "speed", "bullet", "bulletRef"]);
                let origin = Origin::add(self.origins, name, element.tag);
                let origin = self.loader.ok(origin).unwrap_or_default();
                let bullet =
                    self.required(element, &["bullet", "bulletRef"]).map(|bullet| self.call(bullet, name));
                self.pattern.fires[target] =
                    Fire { origin, launch: self.launch(element), bullet: bullet.unwrap_or_default() };
            }
            _ => {
                self.expect_only(element, &["direction", "speed", "action", "actionRef"]);
                let named = |kind| element.children.iter().filter(move |child| child.name == kind);
                let actions =
                    named("action").chain(named("actionRef")).map(|action| self.call(action, name)).collect();
                self.pattern.bullets[target] =
                    Bullet { launch: self.launch(element), actions, ..Bullet::default() };
            }
        }
        Call { target, parameters: None }
    }

    fn reference(&mut self, element: &Element, kind: &str) -> Call {
        self.expect_only(element, &["param"]);
        let label = element.label.as_deref().unwrap_or_default();
        let target = self.labels.get(&(kind, label)).copied();
        if target.is_none() && !self.loader.has_given_up() {
            let mut known: Vec<_> =
                self.labels.keys().filter(|(other, _)| *other == kind).map(|&(_, label)| label).collect();
            known.sort_unstable();
            self.loader.report(Problem::unknown(element.tag, &format!("{kind} label"), label, known));
        }
        let parameters =
            element.children.iter().filter(|child| child.name == "param").map(|child| self.formula(child));
        Call { parameters: Some(parameters.collect()), target: target.unwrap_or_default() }
    }

    fn action(&mut self, parent: &Element, name: &str) -> Action {
        let commands = parent.children.iter().filter_map(|child| self.command(child, name)).collect();
        Action { place: parent.place(name), commands, ..Action::default() }
    }

    fn command(&mut self, element: &Element, name: &str) -> Option<Command> {
        Some(match element.name.as_str() {
            "wait" => Command::Wait(self.formula(element)),
            "action" | "actionRef" => Command::Action(self.call(element, name)),
            "fire" | "fireRef" => Command::Fire(self.call(element, name)),
            "vanish" => {
                self.expect_only(element, &[]);
                Command::Vanish
            }
            "repeat" => {
                self.expect_only(element, &[&COMMANDS[..], &["times"]].concat());
                let body = self.action(element, name);
                let body = match body.commands[..] {
                    // Most bodies are one action, and repeating that saves each thread a frame.
                    [Command::Action(Call { target, parameters: None })] => target,
                    _ => {
                        self.pattern.actions.push(body);
                        self.pattern.actions.len() - 1
                    }
                };
                let times = self.required(element, &["times"])?;
                Command::Repeat { times: self.formula(times), body }
            }
            "changeDirection" => {
                self.change(element, "direction").map(|(to, term)| Command::ChangeDirection { to, term })?
            }
            "changeSpeed" => {
                self.change(element, "speed").map(|(to, term)| Command::ChangeSpeed { to, term })?
            }
            "accel" => {
                self.expect_only(element, &["horizontal", "vertical", "term"]);
                let [horizontal, vertical] = ["horizontal", "vertical"]
                    .map(|axis| element.child(axis).map(|child| self.amount(child)));
                let term = self.required(element, &["term"])?;
                Command::Accel { horizontal, vertical, term: self.formula(term) }
            }
            _ => return None,
        })
    }

    fn change(&mut self, element: &Element, quantity: &str) -> Option<(Amount, Formula)> {
        self.expect_only(element, &[quantity, "term"]);
        let to = self.required(element, &[quantity])?;
        let term = self.required(element, &["term"])?;
        Some((self.amount(to), self.formula(term)))
    }
}

fn variable(name: &str, span: Span) -> Result<Expr, Problem> {
    match (name, name.strip_prefix('$').map(str::parse)) {
        ("$rank", _) => Ok(Expr::Rank),
        ("$rand", _) => Ok(Expr::Rand(Box::new([Expr::Constant(0.0), Expr::Constant(1.0)]))),
        (_, Some(Ok(number))) => Ok(Expr::Thread(ThreadValue::Parameter(number))),
        ("$direction", _) => Ok(Expr::Thread(ThreadValue::Direction)),
        ("$loop.index", _) => Ok(Expr::Thread(ThreadValue::LoopIndex)),
        _ => Err(unknown_word(span, "variable", name, ["$rank", "$rand", "$1", "$direction", "$loop.index"])),
    }
}
