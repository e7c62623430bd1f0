//! Spreads a [`Node`] over the tree's columns, and gathers it again.

use glam::Vec2;
use twinpipe_gfx::Shading;

use super::{Apart, Body, Extra, NodeFlags, Place, Pose, Timing, Tree};
use crate::numbers::{sortable, speed, unit};
use crate::slot::NodeSlot;
use crate::{Assembler, Needs, Node};

impl Tree {
    /// Overwrites all of a slot's properties, and marks nothing.
    pub(crate) fn store(&mut self, slot: NodeSlot, node: Node) {
        self.outdate_timings();
        self.drop_extra(slot);
        self.fill(slot, node);
    }

    /// As [`store`](Self::store), for a slot that has no [`Extra`].
    #[inline]
    pub(super) fn fill(&mut self, slot: NodeSlot, node: Node) {
        let mut body = Body::of(&node);
        body.flags |=
            self.bodies[slot].flags & (NodeFlags::OF_THE_SLOT | NodeFlags::OF_THE_ARRANGER);
        let arranger = node.arranger();
        body.needs = self.bodies[slot].needs;
        let timing = Timing { speed: node.speed, is_paused: node.paused, is_real: node.real_time };
        self.positions[slot] = node.position;
        let is_plain = !body.flags.intersects(
            NodeFlags::MASK | NodeFlags::SPATIAL | NodeFlags::SHADED | NodeFlags::APART,
        ) && node.name.is_empty()
            && node.skew == Vec2::ZERO
            && node.pin.is_none()
            && node.parallax.is_none()
            && node.bone.is_none()
            && timing == Timing::default()
            && node.pickable
            && node.rules.is_none()
            && node.attachments.is_empty();
        if !is_plain {
            let shading = node.shading();
            let is_unpickable = !node.pickable;
            let Node { skew, mask, spatial, pin, attachments, effects, composite, cached, .. } =
                node;
            let apart = Apart { effects, composite, cached };
            let extra = Extra {
                name: None,
                skew,
                mask,
                spatial,
                pin,
                is_unpickable,
                shading,
                attachments,
                apart,
                rules: node.rules,
                ..Extra::default()
            };
            self.extras[slot] = Some(Box::new(extra));
            self.rename(slot, &node.name);
            self.set_timing(slot, Timing { speed: speed(timing.speed), ..timing });
            self.set_bone(slot, node.bone);
            self.set_parallax(slot, node.parallax);
            self.log_if_attached(slot);
        }
        self.bodies[slot] = body;
        self.drawables[slot] = node.drawable;
        self.set_pose(slot, Pose { rotation: node.rotation, scale: node.scale });
        if !self.ask_needs(slot).is_empty() {
            self.mark_edited(slot);
        }
        self.ask_for(slot, arranger);
    }

    #[inline]
    pub(super) fn drop_extra(&mut self, slot: NodeSlot) {
        if self.extra(slot).is_some() {
            self.log_if_attached(slot);
            self.rename(slot, "");
            self.extras[slot] = None;
        }
    }

    /// A copy of a slot's properties, as they would be with no arranger.
    pub(crate) fn load(&self, slot: NodeSlot) -> Node {
        let Extra {
            skew,
            mask,
            spatial,
            pin,
            shading,
            attachments,
            apart,
            rules,
            place,
            has_lent_mask,
            concealed,
            rider,
            timing,
            ..
        } = self.extra(slot).cloned().unwrap_or_default();
        let Pose { rotation, scale } = self.poses[slot];
        let Body { size, color, opacity, global_z, layers, z_index, flags, .. } = self.bodies[slot];
        let anchor = self.anchor(slot);
        let mut node = Node {
            name: self.name(slot).into(),
            position: self.position(slot),
            rotation,
            scale,
            skew,
            spatial,
            anchor,
            default_anchor: (!flags.contains(NodeFlags::KEEPS_ANCHOR)).then_some(anchor),
            size: flags.contains(NodeFlags::SIZED).then_some(size),
            color,
            opacity,
            flash: shading.flash,
            values: shading.values,
            visible: !flags.contains(NodeFlags::HIDDEN),
            z_index,
            global_z,
            layers,
            y_sort: flags.contains(NodeFlags::SORTS_BY_Y),
            pin,
            parallax: self.parallax(slot),
            bone: rider.map(|rider| rider.bone),
            speed: timing.speed,
            paused: timing.is_paused,
            real_time: timing.is_real,
            pickable: self.is_pickable(slot),
            drawable: self.drawables[slot].clone(),
            mask,
            effects: apart.effects,
            composite: apart.composite,
            cached: apart.cached,
            casts_shadow: flags.contains(NodeFlags::CASTS_SHADOW),
            rules,
            attachments,
        };
        node.mask.take_if(|_| has_lent_mask);
        node.opacity = concealed.filter(|_| opacity == 0.0).unwrap_or(opacity);
        if let Some(Place { home, given_size }) = place {
            node.position -= home;
            node.size = given_size;
            node.drawable.fit(None);
        }
        node
    }
}

impl Body {
    #[inline]
    pub(super) fn of(node: &Node) -> Self {
        let mut flags = NodeFlags::empty();
        flags.set(NodeFlags::HIDDEN, !node.visible);
        flags.set(NodeFlags::SIZED, node.size.is_some());
        flags.set(NodeFlags::MASK, node.mask.is_some());
        flags.set(NodeFlags::SPATIAL, node.spatial.is_some());
        flags.set(NodeFlags::SORTS_BY_Y, node.y_sort);
        flags.set(NodeFlags::SHADED, node.shading() != Shading::NONE);
        flags.set(NodeFlags::KEEPS_ANCHOR, node.keeps_anchor());
        flags.set(NodeFlags::APART | NodeFlags::PICTURE, node.is_apart());
        flags.set(NodeFlags::CASTS_SHADOW, node.casts_shadow);
        Self {
            anchor: node.anchor,
            size: node.size.unwrap_or_default(),
            color: node.color,
            opacity: unit(node.opacity),
            global_z: sortable(node.global_z),
            layers: node.layers,
            z_index: node.z_index,
            flags,
            needs: Needs::empty(),
        }
    }
}
