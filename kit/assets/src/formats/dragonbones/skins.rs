//! What each slot can show.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use glam::Vec2;
use twinpipe_content::rig::{Attachment, FlatMesh, FlatRig, Look, Skin};
use twinpipe_gfx::Rect;

use super::armature::{Names, unless_denied};
use super::schema::{self, Armature, Display, Text};
use super::{Import, NUMBER, mesh, within};
use crate::error::Cause;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MeshName<'a> {
    skin: &'a str,
    slot: &'a str,
    display: &'a str,
}

impl<'a> MeshName<'a> {
    fn new(skin: &'a Text, slot: &'a str, display: &'a str) -> Self {
        Self { skin: skin.or(DEFAULT), slot, display }
    }

    /// That of the mesh which a timeline deforms.
    pub fn of(timeline: &'a schema::Timeline) -> Self {
        Self::new(&timeline.skin, &timeline.slot, &timeline.name)
    }
}

const DEFAULT: &str = "default";

/// The meshes that have triangles of their own. Each is also under its name with no slot.
type Meshes<'a> = HashMap<MeshName<'a>, (Arc<FlatMesh>, Option<usize>)>;

pub fn add<'a>(
    import: &mut Import<'a>,
    armature: &'a Armature,
    names: &mut Names<'a>,
    rig: &mut FlatRig,
) -> Result<(), Cause> {
    let timelines = armature.animation.iter().flat_map(|animation| &animation.ffd);
    let deformed = timelines.map(MeshName::of).collect();
    let mut wardrobe = Wardrobe { import, names, rig, deformed, meshes: Meshes::new() };
    for skin in &armature.skin {
        skin.slot.iter().try_for_each(|slot| wardrobe.read_meshes(skin, slot))?;
    }
    let own = armature.skin.iter().position(|skin| skin.name.or(DEFAULT) == DEFAULT).unwrap_or(0);
    for (index, skin) in armature.skin.iter().enumerate() {
        let mut slots = wardrobe.slots(armature, skin)?;
        if index == own {
            let rig_slots = &mut wardrobe.rig.slots;
            std::mem::take(&mut slots)
                .into_iter()
                .for_each(|(slot, all)| rig_slots[slot].attachments = all);
        }
        wardrobe.rig.skins.push(Skin { name: skin.name.or(DEFAULT).into(), slots });
    }
    for slots in names.nests.values_mut() {
        slots.sort_unstable();
        slots.dedup();
    }
    Ok(())
}

struct Wardrobe<'a, 'b> {
    import: &'b mut Import<'a>,
    names: &'b mut Names<'a>,
    rig: &'b mut FlatRig,
    /// The meshes that an animation deforms.
    deformed: HashSet<MeshName<'a>>,
    meshes: Meshes<'a>,
}

impl<'a> Wardrobe<'a, '_> {
    fn read_meshes(
        &mut self,
        skin: &'a schema::Skin,
        slot: &'a schema::SkinSlot,
    ) -> Result<(), Cause> {
        for display in
            slot.display.iter().flatten().filter(|it| it.is_mesh() && it.share.is_empty())
        {
            let name = MeshName::new(&skin.name, &slot.name, &display.name);
            let mesh = Arc::new(within("mesh", &display.name, mesh::read(display))?);
            let deform = self.deform(name, &mesh);
            self.meshes.entry(MeshName { slot: "", ..name }).or_insert((mesh.clone(), deform));
            self.meshes.entry(name).or_insert((mesh, deform));
        }
        Ok(())
    }

    /// Gives a mesh a deform, if an animation has keys for it.
    fn deform(&mut self, name: MeshName<'a>, mesh: &FlatMesh) -> Option<usize> {
        self.deformed.take(&name)?;
        let index = self.rig.deforms.len();
        self.rig.deforms.push(mesh.vertices.len());
        self.names.deforms.insert(name, index);
        Some(index)
    }

    fn slots(
        &mut self,
        armature: &'a Armature,
        skin: &'a schema::Skin,
    ) -> Result<BTreeMap<usize, Vec<Attachment>>, Cause> {
        let mut slots = BTreeMap::<_, Vec<_>>::new();
        for given in &skin.slot {
            let Some(&slot) = self.names.slots.get(&*given.name) else { continue };
            for display in &given.display {
                let attachments = slots.entry(slot).or_default();
                let Some(display) = display else {
                    attachments.push(Attachment::default());
                    continue;
                };
                let is_first_shown = self.rig.slots[slot].shown == Some(attachments.len());
                let of_slot = armature.slot[slot].actions.animation().filter(|_| is_first_shown);
                let look = match () {
                    () if display.is_image() => self.image(display),
                    () if display.is_mesh() => {
                        self.mesh(MeshName::new(&skin.name, &given.name, &display.name), display)?
                    }
                    () if display.is_armature() => self.nested(slot, display, of_slot)?,
                    () => None,
                };
                attachments.push(Attachment {
                    name: display.name.to_string(),
                    transform: display.transform.pose().matrix(),
                    look: look.unwrap_or_default(),
                });
            }
        }
        Ok(slots)
    }

    fn image(&self, display: &Display) -> Option<Look> {
        let (frame, size) = self.import.pictures.get(display.source())?;
        let anchor = Vec2::new(display.pivot.x.or(0.5), 1.0 - display.pivot.y.or(0.5));
        Some(Look::Image(frame, Rect { min: -anchor * size, max: (1.0 - anchor) * size }))
    }

    fn mesh(&mut self, name: MeshName<'a>, display: &'a Display) -> Result<Option<Look>, Cause> {
        let is_shared = !display.share.is_empty();
        let source =
            if is_shared { MeshName::new(&display.skin, name.slot, &display.share) } else { name };
        let found = [source, MeshName { slot: "", ..source }].map(|name| self.meshes.get(&name));
        let missing = || format!("it shares `{:.100}`, which is no mesh", source.display).into();
        let found = found[0].or(found[1]).cloned().ok_or_else(missing);
        let (mesh, inherited) = within("mesh", name.display, found)?;
        self.import.budget.charge(NUMBER, (mesh.vertices.len() + mesh.triangles.len()) as u64)?;
        let inherited = inherited.filter(|_| !is_shared || unless_denied(display.inherit_deform));
        let deform = self.deform(name, &mesh).or(inherited);
        Ok(self
            .import
            .pictures
            .get(display.source())
            .map(|(frame, _)| Look::Mesh(frame, mesh, deform)))
    }

    fn nested(
        &mut self,
        slot: usize,
        display: &Display,
        usual: Option<&str>,
    ) -> Result<Option<Look>, Cause> {
        let Some(&index) = self.import.armatures.get(display.source()) else {
            let (file, name) = (self.import.path.display(), display.source());
            log::warn!("{file}: it has no armature `{name:.100}`, so that is not drawn");
            return Ok(None);
        };
        self.names.nests.entry(self.rig.slots[slot].bone).or_default().push(slot);
        let animation = display.actions.animation().or(usual).map(String::from);
        Ok(Some(Look::Rig(self.import.rig(index)?, animation)))
    }
}
