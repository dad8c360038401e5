//! The steps that a renderer has left. A step is about a quarter of a microsecond.

use driftlens_manifest::Value;

use crate::ErrorKind;

const BYTES_PER_STEP: usize = 16;

pub(crate) struct Budget {
    steps: usize,
}

impl Budget {
    pub(crate) fn new(steps: usize) -> Self {
        Self { steps }
    }

    /// Once this has failed, it always does.
    pub(crate) fn pay(&mut self, steps: usize) -> Result<(), ErrorKind> {
        self.steps = self.steps.saturating_sub(steps);
        if self.steps > 0 { Ok(()) } else { Err(ErrorKind::OutOfSteps) }
    }

    /// Pays for reading or writing so much text.
    pub(crate) fn pay_bytes(&mut self, bytes: usize) -> Result<(), ErrorKind> {
        self.pay(1 + bytes / BYTES_PER_STEP)
    }

    /// Pays for so many walks over the whole value.
    pub(crate) fn pay_walks(&mut self, value: &Value, times: usize) -> Result<(), ErrorKind> {
        self.pay((value.weight() as usize).saturating_mul(times))
    }
}
