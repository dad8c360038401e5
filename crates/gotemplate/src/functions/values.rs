//! The functions of numbers, lists, maps and mixed arguments.

use std::cmp::Ordering;

use driftlens_manifest::{Value, to_json};

use crate::is_true;
use crate::{StringMaps, format};

/// The most that a count may make a function build.
const MAX_COUNT: i64 = 10_000;

fn without_zero_fraction(text: &str) -> &str {
    text.split_once('.')
        .filter(|(_, fraction)| !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0'))
        .map_or(text, |(whole, _)| whole)
}

fn integer(value: &Value) -> i64 {
    value
        .as_i64()
        .or(value.as_f64().map(|number| number as i64))
        .or(format::integer(without_zero_fraction(value.text())))
        .unwrap_or(i64::from(value.as_bool() == Some(true)))
}

/// Go compares like with like. An integer of the template and a number of the parameters are not alike.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    (left.is_scalar() && std::mem::discriminant(left) == std::mem::discriminant(right)).then(|| left.cmp(right))
}

fn equals(left: &Value, right: &Value) -> Option<bool> {
    if left.is_null() || right.is_null() { Some(left == right) } else { compare(left, right).map(Ordering::is_eq) }
}

fn texts(values: &[Value]) -> impl Iterator<Item = String> {
    values.iter().filter(|value| !value.is_null()).map(format::display)
}

fn joined(texts: impl Iterator<Item = String>, separator: &str) -> Value {
    Vec::from_iter(texts).join(separator).into()
}

/// Nothing, if the name and the arguments fit none of them.
pub(super) fn call(name: &str, arguments: &[Value], string_maps: &StringMaps) -> Option<Value> {
    use Value::{Bool, Int, List, Map, String as Str};
    let ordered = |wanted: &[Ordering]| match arguments {
        [left, right] if !matches!(left, Bool(_) | Value::Null) => {
            compare(left, right).map(|order| wanted.contains(&order).into())
        }
        _ => None,
    };
    let integers = || arguments.iter().map(integer);
    Some(match (name, arguments) {
        ("and", [.., last]) | ("or", [.., last]) => last.clone(),
        ("not" | "empty", [value]) => (!is_true(value)).into(),
        ("eq", [left, others @ ..]) if !others.is_empty() => others
            .iter()
            .map(|right| equals(left, right))
            .find(|same| *same != Some(false))
            .unwrap_or(Some(false))?
            .into(),
        ("ne", [left, right]) => (!equals(left, right)?).into(),
        ("lt", _) => ordered(&[Ordering::Less])?,
        ("le", _) => ordered(&[Ordering::Less, Ordering::Equal])?,
        ("gt", _) => ordered(&[Ordering::Greater])?,
        ("ge", _) => ordered(&[Ordering::Greater, Ordering::Equal])?,
        ("len", [value @ (Str(_) | List(_) | Map(_))]) => (value.text().len() + value.members().count()).into(),
        ("index", [collection, keys @ ..]) => {
            keys.iter().try_fold(collection.clone(), |value, key| match (&value, key) {
                (Map(_), Str(key)) if string_maps.has(&value) => Some(value[&**key].text().into()),
                (Map(_), Str(key)) => Some(value[&**key].clone()),
                (Str(text), Int(index)) => {
                    text.as_bytes().get(usize::try_from(*index).ok()?).map(|byte| Int((*byte).into()))
                }
                (List(items), Int(index)) => items.get(usize::try_from(*index).ok()?).cloned(),
                _ => None,
            })?
        }
        ("print", _) => format::print(arguments).into(),
        ("printf", [Str(pattern), values @ ..]) => format::printf(pattern, values)?.into(),
        ("default", [fallback, given @ ..]) => given.first().filter(|given| is_true(given)).unwrap_or(fallback).clone(),
        ("coalesce", _) => arguments.iter().find(|value| is_true(value)).cloned().unwrap_or_default(),
        ("all", _) => arguments.iter().all(is_true).into(),
        ("any", _) => arguments.iter().any(is_true).into(),
        ("ternary", [yes, no, Bool(condition)]) => if *condition { yes } else { no }.clone(),
        ("toString", [value]) => format::display(value).into(),
        ("toJson" | "mustToJson", [value]) => to_json(value).into(),
        ("toRawJson", [value]) => value.to_string().into(),
        ("quote", _) => {
            texts(arguments).map(|text| format::quoted(&text)).collect::<Option<Vec<_>>>()?.join(" ").into()
        }
        ("squote", _) => joined(texts(arguments).map(|text| format!("'{text}'")), " "),
        ("cat", _) => joined(texts(arguments), " "),
        ("join", [Str(separator), value]) if separator.len() < 256 => {
            joined(texts(value.as_list().unwrap_or(std::slice::from_ref(value))), separator)
        }
        ("trunc", [Int(length), Str(text)]) => {
            let count = usize::try_from(length.unsigned_abs()).unwrap_or(usize::MAX).min(text.len());
            if *length < 0 { text.get(text.len() - count..)? } else { text.get(..count)? }.into()
        }
        ("substr", [Int(start @ 0..), Int(end), Str(text)]) => {
            text.get(*start as usize..usize::try_from(*end).unwrap_or(usize::MAX).min(text.len()))?.into()
        }
        ("repeat", [Int(count @ 0..=MAX_COUNT), Str(text)]) if text.len() < 1024 => text.repeat(*count as usize).into(),
        ("indent" | "nindent", [Int(count @ 0..=64), Str(text)]) => {
            let line_break = format!("\n{}", " ".repeat(*count as usize));
            format!("{}{}", &line_break[usize::from(name == "indent")..], text.replace('\n', &line_break)).into()
        }
        ("int" | "int64", [value]) => Int(integer(value)),
        ("float64", [value]) => {
            Value::Float(value.as_f64().or(value.text().parse().ok()).unwrap_or(integer(value) as f64))
        }
        ("add", _) => Int(integers().fold(0, i64::wrapping_add)),
        ("add1", [value]) => Int(integer(value).wrapping_add(1)),
        ("sub", [left, right]) => Int(integer(left).wrapping_sub(integer(right))),
        ("mul", _) => Int(integers().fold(1, i64::wrapping_mul)),
        ("div", [left, right]) => Int(integer(left).checked_div(integer(right))?),
        ("mod", [left, right]) => Int(integer(left).checked_rem(integer(right))?),
        ("max", _) => Int(integers().max()?),
        ("min", _) => Int(integers().min()?),
        ("until", [Int(count @ 0..=MAX_COUNT)]) => (0..*count).map(Int).collect(),
        ("list" | "tuple", _) => arguments.to_vec().into(),
        ("first", [List(items)]) => items.first().cloned().unwrap_or_default(),
        ("last", [List(items)]) => items.last().cloned().unwrap_or_default(),
        ("rest", [List(items)]) => items.iter().skip(1).cloned().collect(),
        ("initial", [List(items)]) => items[..items.len().saturating_sub(1)].to_vec().into(),
        ("reverse", [List(items)]) => items.iter().rev().cloned().collect(),
        ("compact", [List(items)]) => items.iter().filter(|item| is_true(item)).cloned().collect(),
        ("uniq", [List(items)]) if items.len() <= 1024 => items
            .iter()
            .enumerate()
            .filter(|(at, item)| !items[..*at].contains(item))
            .map(|(_, item)| item.clone())
            .collect(),
        ("without", [List(items), unwanted @ ..]) => {
            items.iter().filter(|item| !unwanted.contains(item)).cloned().collect()
        }
        ("append" | "push", [List(items), item]) => items.iter().chain([item]).cloned().collect(),
        ("prepend", [List(items), item]) => [item].into_iter().chain(items.iter()).cloned().collect(),
        ("concat", _) if arguments.iter().all(|list| list.as_list().is_some()) => {
            arguments.iter().flat_map(Value::items).cloned().collect()
        }
        ("sortAlpha", [List(items)]) => {
            let mut sorted: Vec<_> = texts(items).map(Value::from).collect();
            sorted.sort();
            sorted.into()
        }
        ("slice", [List(items), Int(start @ 0..)]) => items.get(*start as usize..)?.to_vec().into(),
        ("slice", [List(items), Int(start @ 0..), Int(end @ 0..)]) => {
            items.get(*start as usize..*end as usize)?.to_vec().into()
        }
        ("splitn", [Str(separator), Int(count @ 1..=MAX_COUNT), Str(text)]) if !separator.is_empty() => text
            .splitn(*count as usize, &**separator)
            .enumerate()
            .map(|(at, part)| (format!("_{at}"), Value::from(part)))
            .collect(),
        // Go gives them in any order, so a template sorts them.
        ("keys", [map @ Map(_)]) => map.entries().iter().map(|(key, _)| Str(key.clone())).collect(),
        ("has" | "mustHas", [wanted, list @ (List(_) | Value::Null)]) => {
            list.items().iter().any(|item| equals(item, wanted).unwrap_or(!item.is_scalar() && item == wanted)).into()
        }
        ("dict", _) => arguments
            .chunks(2)
            .map(|pair| (format::display(&pair[0]), pair.get(1).cloned().unwrap_or_else(|| "".into())))
            .collect(),
        ("hasKey", [map @ (Map(_) | Value::Null), Str(key)]) => map.get(key).is_some().into(),
        ("get", [map @ (Map(_) | Value::Null), Str(key)]) => map.get(key).cloned().unwrap_or_else(|| "".into()),
        ("pick" | "omit", [map @ Map(_), keys @ ..]) if keys.iter().all(|key| key.as_str().is_some()) => map
            .entries()
            .iter()
            .filter(|(key, _)| keys.iter().any(|listed| listed.text() == &**key) == (name == "pick"))
            .cloned()
            .collect(),
        ("dig", [keys @ .., fallback, map @ Map(_)]) if !keys.is_empty() => {
            let found = keys.iter().try_fold(Some(map), |value, key| {
                value.map_or(Some(None), |value| Some(value.as_map()?.get(key.as_str()?)))
            })?;
            found.unwrap_or(fallback).clone()
        }
        ("kindIs", [Str(kind), value]) => {
            let kinds = [
                (value.is_null(), "invalid"),
                (value.as_bool().is_some(), "bool"),
                (value.as_i64().is_some(), "int"),
                (value.as_f64().is_some(), "float64"),
                (value.is_scalar(), "string"),
                (value.as_list().is_some(), "slice"),
                (true, "map"),
            ];
            kinds.iter().find(|(is_it, _)| *is_it).is_some_and(|(_, name)| *name == &**kind).into()
        }
        _ => return None,
    })
}
