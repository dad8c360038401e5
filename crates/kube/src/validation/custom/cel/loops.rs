//! Loops with two variables, such as `self.all(key, value, …)`. The library runs them, and its small parser leaves them
//! as calls.

use cel::{
    common::ast::{CallExpr, Expr},
    parser::PrattParser,
};

/// The loop that a call stands for, if it stands for one. It is the loop with one variable, and a second added.
pub(super) fn with_two_variables(call: &CallExpr) -> Option<Expr> {
    let name = match call.func_name.as_str() {
        name @ ("all" | "exists") => name,
        "existsOne" | "exists_one" => "exists_one",
        _ => return None,
    };
    let [first, second, condition] = &call.args[..] else { return None };
    let (Expr::Ident(first), Expr::Ident(second)) = (&first.expr, &second.expr) else { return None };
    let pattern = PrattParser::new().parse(&format!("range.{name}(item, condition)")).ok()?;
    let Expr::Comprehension(mut turns) = pattern.expr else { return None };
    let Expr::Call(step) = &mut turns.loop_step.expr else { return None };
    let stand_in =
        step.args.iter_mut().find(|argument| matches!(&argument.expr, Expr::Ident(name) if name == "condition"))?;
    *stand_in = condition.clone();
    turns.iter_range = call.target.as_deref()?.clone();
    turns.iter_var = first.clone();
    turns.iter_var2 = Some(second.clone());
    Some(Expr::Comprehension(turns))
}
