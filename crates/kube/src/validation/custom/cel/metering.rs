//! Makes an expression pay for its work. The library counts only the turns of loops, and one turn can double a string.
//!
//! So each operand whose size decides the cost of an operation is wrapped in a call that pays for that size.

use std::collections::BTreeSet;

use cel::{
    ExecutionError, FunctionContext, IdedExpr, Value,
    common::{
        ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators},
        value::CowVal,
    },
    objects::OptionalValue,
};

use super::{budget::pay, loops};
use crate::validation::custom::outcome::Obstacle;

/// How deep an expression may nest. Running it recurses as deep, and twice that with the wrapping.
pub(super) const DEEPEST: u16 = 32;

/// No rule can spell this name.
pub(super) const PAY: &str = "@pay";

const BYTES_PER_STEP: usize = 8;

/// In place of a cost for each item: the operand's size is paid squared.
const SQUARED: i64 = -1;

/// Their cost does not depend on their operands.
const FREE: [&str; 9] = [
    operators::CONDITIONAL,
    operators::LOGICAL_AND,
    operators::LOGICAL_OR,
    operators::LOGICAL_NOT,
    operators::NOT_STRICTLY_FALSE,
    operators::INDEX,
    operators::OPT_INDEX,
    operators::OPT_SELECT,
    "hasValue",
];

/// Their cost can be the product of their operands' sizes.
const QUADRATIC: [&str; 7] = ["distinct", "equivalent", "indexOf", "intersects", "join", "lastIndexOf", "replace"];

/// What stands before the dot in `sets.contains` is no value.
const NAMESPACES: [&str; 4] = ["ip", "optional", "sets", "strings"];

/// How Kubernetes spells in CEL what an identifier cannot hold.
const ESCAPES: [(&str, &str); 4] = [("__dot__", "."), ("__dash__", "-"), ("__slash__", "/"), ("__underscores__", "__")];

/// Wraps the operands and undoes the escapes in field names, and notes what the expression reads.
#[derive(Default)]
pub(super) struct Rewriter {
    /// The number of nodes.
    pub(super) size: usize,
    pub(super) is_transition: bool,
    pub(super) fields_of_self: BTreeSet<String>,
}

impl Rewriter {
    pub(super) fn rewrite(&mut self, expression: &mut IdedExpr, depth: u16) -> Result<(), Obstacle> {
        if depth > DEEPEST {
            return Err(Obstacle::Unreadable);
        }
        self.size += 1;
        if let Expr::Call(call) = &expression.expr
            && let Some(plainer) = loops::with_two_variables(call).or_else(|| format_name(call))
        {
            expression.expr = plainer;
        }
        match &mut expression.expr {
            Expr::Literal(_) => {}
            Expr::Ident(name) => self.is_transition |= name == "oldSelf",
            Expr::Select(select) => {
                select.field = unescaped(&select.field);
                if matches!(&select.operand.expr, Expr::Ident(name) if name == "self") {
                    self.fields_of_self.insert(select.field.clone());
                }
                self.rewrite(&mut select.operand, depth + 1)?;
            }
            Expr::Call(call) => self.rewrite_call(call, depth + 1)?,
            Expr::List(list) => list.elements.iter_mut().try_for_each(|item| self.rewrite_paid(item, 0, depth + 1))?,
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    let EntryExpr::MapEntry(entry) = &mut entry.expr else { return Err(Obstacle::Unsupported) };
                    self.rewrite_paid(&mut entry.key, 0, depth + 1)?;
                    self.rewrite_paid(&mut entry.value, 0, depth + 1)?;
                }
            }
            Expr::Comprehension(turns) => {
                let before = self.size;
                for part in [&mut turns.accu_init, &mut turns.loop_cond, &mut turns.loop_step, &mut turns.result] {
                    self.rewrite(part, depth + 1)?;
                }
                self.rewrite(&mut turns.iter_range, depth + 1)?;
                wrap(&mut turns.iter_range, (self.size - before) as i64);
            }
            Expr::Struct(_) | Expr::Unspecified => return Err(Obstacle::Unsupported),
        }
        Ok(())
    }

    fn rewrite_call(&mut self, call: &mut CallExpr, depth: u16) -> Result<(), Obstacle> {
        let name = call.func_name.as_str();
        let target = call.target.as_deref().map(|target| &target.expr);
        let namespace = if let Some(Expr::Ident(word)) = target { word.as_str() } else { "" };
        if namespace == "lists" || (name == "format" && !target.is_some_and(is_modest_format)) {
            return Err(Obstacle::Unsupported);
        }
        let tariff = if QUADRATIC.contains(&name) || namespace == "sets" { SQUARED } else { 0 };
        let is_in_namespace = NAMESPACES.contains(&namespace);
        if let (operators::OPT_SELECT, [_, field]) = (name, call.args.as_mut_slice())
            && let Expr::Literal(LiteralValue::String(text)) = &mut field.expr
        {
            *text = unescaped(text.inner()).into();
        }
        let target = if is_in_namespace { None } else { call.target.as_deref_mut() };
        for operand in target.into_iter().chain(&mut call.args) {
            if FREE.contains(&name) {
                self.rewrite(operand, depth)?;
            } else {
                self.rewrite_paid(operand, tariff, depth)?;
            }
        }
        Ok(())
    }

    fn rewrite_paid(&mut self, operand: &mut IdedExpr, tariff: i64, depth: u16) -> Result<(), Obstacle> {
        self.rewrite(operand, depth)?;
        // A list's items have paid, and the library appends to a loop's result in place.
        let has_paid = match &operand.expr {
            Expr::List(_) => tariff != SQUARED,
            Expr::Ident(name) => name.starts_with('@'),
            _ => false,
        };
        // A number costs nothing, and each wrapping costs stack.
        if !has_paid && !is_small(&operand.expr) {
            wrap(operand, tariff);
        }
        Ok(())
    }
}

/// `format.dns1123Label()` becomes its name, which `validate` takes.
fn format_name(call: &CallExpr) -> Option<Expr> {
    let is_format = matches!(&call.target.as_deref()?.expr, Expr::Ident(word) if word == "format");
    (is_format && call.args.is_empty()).then(|| Expr::Literal(LiteralValue::String(call.func_name.clone().into())))
}

fn is_small(expression: &Expr) -> bool {
    match expression {
        Expr::Literal(literal) => !matches!(literal, LiteralValue::String(_) | LiteralValue::Bytes(_)),
        Expr::Call(call) => call.func_name == "size",
        _ => false,
    }
}

fn wrap(operand: &mut IdedExpr, tariff: i64) {
    let id = operand.id;
    let tariff = IdedExpr { id, expr: Expr::Literal(LiteralValue::Int(tariff.into())) };
    let args = vec![std::mem::take(operand), tariff];
    *operand = IdedExpr { id, expr: Expr::Call(CallExpr { func_name: PAY.to_owned(), target: None, args }) };
}

/// A precision such as `%.999999999f` would write that many digits.
fn is_modest_format(format: &Expr) -> bool {
    let Expr::Literal(LiteralValue::String(text)) = format else { return false };
    text.inner().split("%.").skip(1).all(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() <= 2)
}

fn unescaped(field: &str) -> String {
    let plain = ESCAPES.iter().fold(field.to_owned(), |name, (escape, meant)| name.replace(escape, meant));
    // A reserved word, such as `__namespace__`.
    let word = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    word.filter(|word| !word.contains("__")).map_or(plain, str::to_owned)
}

/// `@pay(VALUE, TARIFF)` pays for the value's size, and the tariff for each of its members. It gives the value.
pub(super) fn pay_for<'context, 'call>(
    call: &mut FunctionContext<'context, 'call>,
) -> Result<CowVal<'context, 'call>, ExecutionError> {
    let (Some(tariff), Some(operand)) = (call.args.pop(), call.args.pop()) else {
        return Err(ExecutionError::MissingArgumentOrTarget);
    };
    let steps = match (Value::try_from(operand.as_ref()), Value::try_from(tariff.as_ref())?) {
        (Ok(value), Value::Int(SQUARED)) => size(&value).saturating_pow(2),
        (Ok(value), Value::Int(tariff)) => size(&value).saturating_add(members(&value).saturating_mul(tariff as usize)),
        (Err(error), _) if operand.as_ref().as_iterable().is_some() => return Err(error),
        _ => 1,
    };
    if pay(steps) { Ok(operand) } else { Err(ExecutionError::Interrupted) }
}

fn members(value: &Value) -> usize {
    match value {
        Value::List(items) => items.len(),
        Value::Map(map) => map.map.len(),
        _ => 0,
    }
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / BYTES_PER_STEP,
        Value::Bytes(bytes) => bytes.len() / BYTES_PER_STEP,
        Value::List(items) => items.iter().map(size).sum(),
        Value::Map(map) => map.map.iter().map(|(key, member)| size(&key.into()) + size(member)).sum(),
        Value::Opaque(_) => <&OptionalValue>::try_from(value).ok().and_then(OptionalValue::value).map_or(0, size),
        _ => 0,
    }
}
