//! A property that names one of the user's nodes.

use std::marker::PhantomData;

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::runtime::WeakNode;

/// It reads as null once the node has been freed.
pub struct NodeRef<T> {
    pub node: WeakNode,
    class: PhantomData<T>,
}

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn new(node: Option<&Gd<T>>) -> Self {
        Self { node: WeakNode::new(node), class: PhantomData }
    }
}

impl<T: Inherits<Node>> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Option::<Gd<T>>::godot_shape()
    }
}

impl<T: Inherits<Node>> Var for NodeRef<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Option<Gd<T>> {
        field.node.get()
    }

    fn var_set(field: &mut Self, node: Option<Gd<T>>) {
        *field = Self::new(node.as_ref());
    }

    fn var_pub_get(field: &Self) -> Option<Gd<T>> {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, node: Option<Gd<T>>) {
        Self::var_set(field, node);
    }
}

impl<T: Inherits<Node>> Export for NodeRef<T> {}
