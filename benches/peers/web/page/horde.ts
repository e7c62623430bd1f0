// `horde` in PixiJS. The rules run in WebAssembly, and are the same code as twinpipe's side runs.

import { Container, Sprite } from 'pixi.js';

import type { Art } from './horde_art.js';
import { type Character, Crowd } from './horde_crowd.js';
import { Effects } from './horde_effects.js';
import { Hud } from './horde_hud.js';
import type { Layer, NewLayer } from './layers.js';
import type { Game } from './peer.js';
import { Horde, constants } from './twinpipe_pixi.js';

const ENEMY_FIELDS = 3;
const SPAWN_FIELDS = 2;
const HIT_FIELDS = 6;
/** Any piece may take any other's place. */
const REORDERED = { vertex: true, uvs: true, color: true };

export class Survivors implements Game {
  readonly root = new Container();
  /** A render group, so that following the hero changes one uniform. */
  private readonly world = new Container({ isRenderGroup: true });
  private readonly view = constants().view;
  private readonly horde: Horde;
  private readonly crowd: Crowd;
  /** By their index in the rules. One that spawns takes the pieces of the one that died. */
  private readonly enemies: Character[] = [];
  private readonly bullets: Layer;
  private readonly effects: Effects;
  private readonly hud: Hud;

  constructor(
    Layer: NewLayer,
    private readonly art: Art,
    count: number,
  ) {
    this.horde = new Horde(count);
    this.crowd = new Crowd(new Layer(REORDERED), art);
    this.effects = new Effects(new Layer(REORDERED));
    this.hud = new Hud(new Layer({ vertex: true, uvs: true }), art);
    this.bullets = new Layer();
    this.bullets.container.blendMode = 'add';
    const bulletCount = this.horde.bullets().length / 2;
    for (let index = 0; index < bulletCount; index++) this.bullets.add({ texture: art.bullet });

    const layers = [this.crowd.layer, this.bullets, this.effects.layer];
    this.world.addChild(new Sprite(art.ground), ...layers.map((layer) => layer.container));
    this.root.addChild(this.world, this.hud.layer.container);
    for (let frame = 0; frame < art.leadIn; frame++) this.update();
  }

  update(): void {
    const frame = this.horde.step();
    this.spawnEnemies(frame);
    this.showHits();
    this.moveEnemies();
    this.moveBullets();
    this.followHero();
    this.crowd.show(frame);
    this.effects.show();
    this.hud.show(this.horde);
  }

  private spawnEnemies(frame: number): void {
    const spawned = this.horde.spawned();
    for (let at = 0; at < spawned.length; at += SPAWN_FIELDS) {
      const enemy = (this.enemies[spawned[at]] ??= this.crowd.addEnemy());
      enemy.kind = spawned[at + 1];
      enemy.spawnedAt = frame;
      enemy.bar?.fill.resize(...this.art.bar);
    }
  }

  private showHits(): void {
    const { art } = this;
    const hits = this.horde.hits();
    for (let at = 0; at < hits.length; at += HIT_FIELDS) {
      const [enemy, health, x, y, sparks, number] = hits.subarray(at);
      this.enemies[enemy].bar?.fill.resize(health, art.bar[1]);
      this.effects.play(art.sparks[sparks], x, y, 0);
      this.effects.play(art.numbers[number], x, y, 1);
    }
  }

  private moveEnemies(): void {
    const states = this.horde.enemies();
    this.enemies.forEach((enemy, index) => {
      const at = index * ENEMY_FIELDS;
      enemy.x = states[at];
      enemy.y = states[at + 1];
      enemy.flashEndsAt = states[at + 2];
    });
  }

  private moveBullets(): void {
    const positions = this.horde.bullets();
    this.bullets.pieces.forEach((bullet, index) => {
      bullet.moveTo(positions[2 * index], positions[2 * index + 1]);
    });
  }

  private followHero(): void {
    const [x, y] = this.horde.hero();
    this.crowd.hero.x = x;
    this.crowd.hero.y = y;
    this.world.position.set(this.view[0] / 2 - x, this.view[1] / 2 - y);
  }
}
