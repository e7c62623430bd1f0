//! Bevy with no window, set up to take the least time and stepped one frame at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bevy::app::{PluginsState, TaskPoolThreadAssignmentPolicy, TerminalCtrlCHandlerPlugin};
use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::sprite_render::Material2dPlugin;
use bevy::transform::systems::StaticTransformOptimizations;
use bevy::window::ExitCondition;
use twinpipe_benches::plan::VIEW;

use super::bevy_games::{self, SpriteKind};
use super::bevy_horde::Additive;
use super::{Game, PIXELS, thread_clocks};

/// With no sRGB conversion in textures or target, Bevy blends stored values, as twinpipe does.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The camera sees every z that is nearer to zero than this.
const DEPTH: f32 = 1e8;
/// Bevy has loaded a scene when this many frames in a row leave no pipeline waiting.
const QUIET_FRAMES: u32 = 3;

pub struct Bevy {
    app: App,
    target: Handle<Image>,
}

/// When the last frame was about to be submitted. Past that, a wall clock would count the rasterising.
#[derive(Resource)]
struct Recorded(Instant);

#[derive(Clone, Copy)]
pub struct Settings {
    /// Otherwise it is spared the sprites' bounds and their test.
    pub culls: bool,
    /// Whether it keeps its own task pools and executors, and so is timed by the wall.
    pub has_threads: bool,
}

impl Bevy {
    pub fn new<S: SpriteKind>(workload: &str, nodes: usize, settings: Settings) -> Result<Self> {
        thread_clocks::enrol();
        let mut app = headless_app(workload, settings);
        if !settings.culls {
            app.register_required_components::<S, NoFrustumCulling>();
        }
        let mut images = app.world_mut().resource_mut::<Assets<Image>>();
        let mut target = Image::new_target_texture(PIXELS[0], PIXELS[1], FORMAT, None);
        target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = images.add(target);
        let update = bevy_games::spawn::<S>(app.world_mut(), &target, workload, nodes)?;

        // The game starts after loading, so that its frames stay in step with twinpipe's.
        let mut bevy = Self { app, target };
        bevy.load()?;
        if let Some(update) = update {
            bevy.app.add_systems(Update, update);
        }
        Ok(bevy)
    }

    fn load(&mut self) -> Result<()> {
        let mut quiet_frames = 0;
        while quiet_frames < QUIET_FRAMES {
            self.frame()?;
            let mut waiting = self.render_world().resource::<PipelineCache>().waiting_pipelines();
            quiet_frames = if waiting.next().is_none() { quiet_frames + 1 } else { 0 };
        }
        Ok(())
    }

    fn render_world(&self) -> &World {
        self.app.sub_app(RenderApp).world()
    }

    fn wait(&self) -> Result<()> {
        self.render_world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
        Ok(())
    }
}

impl Game for Bevy {
    fn frame(&mut self) -> Result<Duration> {
        let (wall, cpu) = (Instant::now(), thread_clocks::total());
        self.app.update();
        let time = match self.render_world().get_resource::<Recorded>() {
            Some(Recorded(end)) => end.duration_since(wall),
            None => thread_clocks::total() - cpu,
        };
        self.wait()?;
        Ok(time)
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        let world = self.render_world();
        let device = world.resource::<RenderDevice>();
        let images = world.resource::<RenderAssets<GpuImage>>();
        let texture = &images.get(&self.target).context("the target is not on the GPU")?.texture;
        let bytes_per_row = 4 * PIXELS[0];
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: (bytes_per_row * PIXELS[1]).into(),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let destination = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, |mapped| mapped.expect("the buffer maps"));
        self.wait()?;
        Ok(buffer.slice(..).get_mapped_range().to_vec())
    }
}

/// CPU time is summed over threads, so sharing the work among more of them only adds to it.
fn one_thread_a_pool() -> TaskPoolOptions {
    let one_thread = TaskPoolThreadAssignmentPolicy {
        min_threads: 1,
        max_threads: 1,
        percent: 1.0,
        on_thread_spawn: Some(Arc::new(thread_clocks::enrol)),
        on_thread_destroy: None,
    };
    TaskPoolOptions {
        io: one_thread.clone(),
        async_compute: one_thread.clone(),
        compute: one_thread,
        ..default()
    }
}

fn headless_app(workload: &str, settings: Settings) -> App {
    let task_pool_options = if settings.has_threads { default() } else { one_thread_a_pool() };
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let plugins = DefaultPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .set(no_window)
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    if workload == "horde" {
        app.add_plugins(Material2dPlugin::<Additive>::default());
    }
    // No workload has a subtree at rest for this to skip.
    app.insert_resource(StaticTransformOptimizations::Disabled);
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    match settings.has_threads {
        true => note_when_recorded(&mut app),
        false => run_systems_in_turn(&mut app),
    }
    app
}

fn note_when_recorded(app: &mut App) {
    let note = |mut recorded: ResMut<Recorded>| recorded.0 = Instant::now();
    let note = note.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
    app.sub_app_mut(RenderApp)
        .insert_resource(Recorded(Instant::now()))
        .add_systems(RenderGraph, note);
}

fn run_systems_in_turn(app: &mut App) {
    for sub_app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in sub_app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    // A new executor forgets that extraction leaves its commands for the render schedule.
    app.sub_app_mut(RenderApp).edit_schedule(ExtractSchedule, |schedule| {
        schedule.set_apply_final_deferred(false);
    });
}

pub fn camera(target: &Handle<Image>) -> impl Bundle + use<> {
    let projection =
        OrthographicProjection { near: -DEPTH, far: DEPTH, ..OrthographicProjection::default_2d() };
    (
        Camera2d,
        Camera { clear_color: Color::BLACK.into(), ..default() },
        RenderTarget::Image(target.clone().into()),
        Projection::Orthographic(projection),
        Transform::from_xyz(VIEW.x / 2.0, VIEW.y / 2.0, 0.0),
        Msaa::Off,
    )
}

pub fn texture(picture: &twinpipe::Image) -> Image {
    let [width, height] = picture.size();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let pixels = picture.bytes().to_vec();
    Image::new(size, TextureDimension::D2, pixels, FORMAT, RenderAssetUsages::default())
}
