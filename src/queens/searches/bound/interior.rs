//! A packing program, solved by Mehrotra's predictor-corrector interior-point method.
//!
//! It maximises the sum of `x ≥ 0` under `Ax + s = b`, where `A` has only zeros and ones and
//! `s ≥ 0`. The dual has a price `y ≥ 0` for each constraint, and a reduced cost
//! `z = Aᵀy - 1 ≥ 0` for each variable. Nothing here has to be exact, or even to converge.

use arrayvec::ArrayVec;
use itertools::izip;

use super::cholesky::Matrix;

pub const MAX_CONSTRAINTS_EACH: usize = 32;
/// The constraints that a variable is in, in rising order.
pub type Constraints = ArrayVec<u16, MAX_CONSTRAINTS_EACH>;

/// Where every `s` and `z` starts.
const START: f64 = 0.3;
/// A step goes at most this part of the way to the boundary.
const CAUTION: f64 = 0.95;

/// A point, or a step from one.
struct Point {
    /// `x`, and then `s`.
    primal: Vec<f64>,
    /// `z`, and then `y`.
    dual: Vec<f64>,
}

pub struct Program {
    variables: Vec<Constraints>,
    capacities: Vec<f64>,
    point: Point,
    /// `D = x/z` at the start of the latest iteration, and the factor of `ADAᵀ + s/y`.
    scales: Vec<f64>,
    normal: Matrix,
}

impl Program {
    /// Starts with the variables equal, and adding up to `total`.
    pub fn new(variables: Vec<Constraints>, capacities: Vec<f64>, total: f64) -> Self {
        let (share, sizes) = (total / variables.len() as f64, (variables.len(), capacities.len()));
        let filled = |first, second| [vec![first; sizes.0], vec![second; sizes.1]].concat();
        let point = Point { primal: filled(share, START), dual: filled(START, share) };
        Self { variables, capacities, point, scales: Vec::new(), normal: Matrix::new(sizes.1) }
    }

    pub fn prices(&self) -> &[f64] {
        &self.point.dual[self.variables.len()..]
    }

    /// Moves towards the optimum, and gives the duality gap that is left.
    #[inline(always)]
    pub fn iterate(&mut self) -> f64 {
        self.factor();
        let mut products = vec![0.0; self.point.primal.len()];
        let predictor = self.newton_step(&products);
        let (gap, hoped) = (self.point.gap(), self.point.moved(&predictor, 1.0).gap());
        let centre = (hoped / gap).powi(3) * gap / products.len() as f64;
        for (product, primal, dual) in izip!(&mut products, predictor.primal, predictor.dual) {
            *product = centre - primal * dual;
        }
        self.point = self.point.moved(&self.newton_step(&products), CAUTION);
        self.point.gap()
    }

    #[inline(always)]
    fn factor(&mut self) {
        self.scales = izip!(&self.point.primal, &self.point.dual).map(|(x, z)| x / z).collect();
        self.normal.clear();
        for (constraints, scale) in izip!(&self.variables, &self.scales) {
            for (at, &constraint) in constraints.iter().enumerate() {
                let row = self.normal.row(constraint.into());
                constraints[at..].iter().for_each(|&other| row[usize::from(other)] += scale);
            }
        }
        for (constraint, scale) in self.scales[self.variables.len()..].iter().enumerate() {
            self.normal.row(constraint)[constraint] += scale;
        }
        self.normal.factor();
    }

    /// The step that meets the constraints and, to first order, gives `xz` and `sy` these values.
    #[inline(always)]
    fn newton_step(&self, products: &[f64]) -> Point {
        let (Point { primal, dual }, len) = (&self.point, self.variables.len());
        let mut prices: Vec<f64> =
            izip!(&products[len..], &primal[len..], &dual[len..], &self.capacities)
                .map(|(product, s, y, capacity)| product / y + s - capacity)
                .collect();
        for (constraints, product, x, z) in izip!(&self.variables, products, primal, dual) {
            let load = x + (product + x) / z;
            constraints.iter().for_each(|&constraint| prices[usize::from(constraint)] += load);
        }
        self.normal.solve(&mut prices);
        let cost = |constraints: &Constraints| {
            constraints.iter().map(|&constraint| prices[usize::from(constraint)]).sum::<f64>() - 1.0
        };
        let mut new_dual: Vec<f64> = self.variables.iter().map(cost).collect();
        new_dual.extend(prices);
        Point {
            primal: izip!(products, primal, dual, &new_dual)
                .map(|(product, x, z, new_z)| (product - x * new_z) / z)
                .collect(),
            dual: izip!(new_dual, dual).map(|(new_z, z)| new_z - z).collect(),
        }
    }

    /// A sum of no variables yet. There must have been an iteration.
    pub fn empty_sum(&self) -> Sum<'_> {
        Sum { program: self, value: 0.0, scale: 0.0, loads: vec![0.0; self.capacities.len()] }
    }
}

impl Point {
    #[inline(always)]
    fn gap(&self) -> f64 {
        izip!(&self.primal, &self.dual).map(|(x, z)| x * z).sum()
    }

    /// Takes each half of a `step` whole, or else this `part` of the way to the boundary.
    #[inline(always)]
    fn moved(&self, step: &Self, part: f64) -> Self {
        let moved = |from: &[f64], by: &[f64]| {
            let overshoot = izip!(from, by).map(|(from, by)| -by / from).fold(part, f64::max);
            izip!(from, by).map(|(from, by)| from + part / overshoot * by).collect()
        };
        Self { primal: moved(&self.primal, &step.primal), dual: moved(&self.dual, &step.dual) }
    }
}

/// The sum `cᵀx` of some variables.
pub struct Sum<'a> {
    program: &'a Program,
    pub value: f64,
    /// `cᵀDc` and `ADc`.
    scale: f64,
    loads: Vec<f64>,
}

impl Sum<'_> {
    #[inline(always)]
    pub fn add(&mut self, variable: usize) {
        let Program { variables, point, scales, .. } = self.program;
        self.value += point.primal[variable];
        self.scale += scales[variable];
        for &constraint in &variables[variable] {
            self.loads[usize::from(constraint)] += scales[variable];
        }
    }

    /// How freely it can move among the best solutions: its squared width in Dikin's ellipsoid.
    #[inline(always)]
    pub fn variance(&self) -> f64 {
        (self.scale - self.program.normal.inverse_form(&mut self.loads.clone())).max(1e-9)
    }
}
