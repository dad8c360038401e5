//! What is erased? Runs each rule on the resources that it selects.

mod app;
mod budget;
pub(crate) mod managers;
pub(crate) mod pointer;
mod replacement;
mod resource;
pub(crate) mod rule_path;
mod runner;
mod sequence;
pub(crate) mod table;
pub(crate) mod typical;

pub(crate) use self::{
    app::{EraseCache, ErasedApp},
    budget::{Budget, ResultCache},
    resource::{Effect, ErasedResource, ErasedSide, Erasures},
    runner::{Run, Runner},
    sequence::{ActiveRule, erase},
};
