// Runs a BulletML file on libbulletml, as a game would: one runner object for each bullet.
//
// For each number on standard input it runs that many ticks, and prints the seconds that they took.
// At the end of the input it prints each bullet's position.

// The other headers need this one first.
#include <bulletml/bulletmlparser.h>

#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <iterator>
#include <memory>
#include <vector>

namespace {

constexpr double radians_a_degree = M_PI / 180;
constexpr double player_y = 240;
constexpr double root_y = -200;

struct Body {
  double x, y, direction, speed;
};

struct Bullet;

struct World {
  int tick = 0;
  std::vector<std::unique_ptr<Bullet>> bullets;
  std::vector<std::unique_ptr<Bullet>> newborn;
};

struct Bullet {
  Body body;
  bool has_vanished = false;
  std::unique_ptr<BulletMLRunner> runner = nullptr;
  double last_direction = 0, across = 0, up = 1;

  void move() {
    // As in a game that cares for speed, the sine and cosine are kept until the direction changes.
    if (body.direction != last_direction) {
      last_direction = body.direction;
      across = std::sin(body.direction * radians_a_degree);
      up = std::cos(body.direction * radians_a_degree);
    }
    body.x += across * body.speed;
    body.y -= up * body.speed;
  }
};

class Runner final : public BulletMLRunner {
public:
  // `script` is the parser for the root, and a state for a fired bullet.
  template <class Script>
  Runner(Script *script, World &world, Bullet &bullet)
      : BulletMLRunner(script), world_(world), bullet_(bullet) {}

  double getBulletDirection() override { return bullet_.body.direction; }
  double getAimDirection() override {
    return std::atan2(-bullet_.body.x, bullet_.body.y - player_y) / radians_a_degree;
  }
  double getBulletSpeed() override { return bullet_.body.speed; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return 1.0 / 3; }
  int getTurn() override { return world_.tick; }
  void doVanish() override { bullet_.has_vanished = true; }
  void doChangeDirection(double direction) override { bullet_.body.direction = direction; }
  void doChangeSpeed(double speed) override { bullet_.body.speed = speed; }

  void createSimpleBullet(double direction, double speed) override {
    const Body body{bullet_.body.x, bullet_.body.y, direction, speed};
    world_.newborn.push_back(std::make_unique<Bullet>(Bullet{body}));
  }

  void createBullet(BulletMLState *state, double direction, double speed) override {
    createSimpleBullet(direction, speed);
    Bullet &child = *world_.newborn.back();
    child.runner = std::make_unique<Runner>(state, world_, child);
  }

private:
  World &world_;
  Bullet &bullet_;
};

void step(World &world, Bullet &root) {
  ++world.tick;
  root.runner->run();
  root.move();
  bool has_any_vanished = false;
  for (const auto &bullet : world.bullets) {
    if (bullet->runner) {
      bullet->runner->run();
    }
    bullet->move();
    has_any_vanished = has_any_vanished || bullet->has_vanished;
  }
  if (has_any_vanished) {
    std::erase_if(world.bullets, [](const auto &bullet) { return bullet->has_vanished; });
  }
  std::move(world.newborn.begin(), world.newborn.end(), std::back_inserter(world.bullets));
  world.newborn.clear();
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 2) {
    std::cerr << "usage: driver FILE.xml\n";
    return 2;
  }
  BulletMLParserTinyXML parser(argv[1]);
  parser.build();
  World world;
  Bullet root{Body{0, root_y, 180, 0}};
  root.runner = std::make_unique<Runner>(static_cast<BulletMLParser *>(&parser), world, root);

  for (int ticks = 0; std::cin >> ticks;) {
    const auto start = std::chrono::steady_clock::now();
    for (int done = 0; done < ticks; ++done) {
      step(world, root);
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << taken.count() << '\n' << std::flush;
  }
  for (const auto &bullet : world.bullets) {
    std::cout << bullet->body.x << ' ' << bullet->body.y << '\n';
  }
}
