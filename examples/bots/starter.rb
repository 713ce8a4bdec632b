#!/usr/bin/env ruby
# A starter bot: it leaves any blast's path, takes power-ups, and bombs walls and rivals.
#   blastgrid arena examples/bots/starter.rb builtin:easy --show
require "json"

STEPS = { "up" => [0, -1], "down" => [0, 1], "left" => [-1, 0], "right" => [1, 0] }.freeze
FUSE = 3

class Turn
  def initialize(state)
    @grid, @bombs, @players = state.values_at("grid", "bombs", "players")
    @me = @players[state["you"]]
    @here = cell_of(@me)
    @danger = @bombs.flat_map { |bomb| blast(cell_of(bomb), bomb["blast_radius"]) }
  end

  def action
    return flee if @danger.include?(@here)

    path = route(@here, @danger) { |cell| power_up?(cell) || worth_bombing?(cell) }
    return "pass" if path.nil?

    path.empty? ? "bomb" : "move #{path.first}"
  end

  private

  def flee
    warn "in danger at #{@here}" # Logs go to stderr. Stdout is for the answer alone.
    path = route(@here, []) { |cell| !@danger.include?(cell) }
    path ? "move #{path.first}" : "pass"
  end

  def cell_of(thing) = [thing["x"], thing["y"]]
  def at((x, y)) = (x >= 0 && y >= 0 && @grid.dig(y, x)) || "#"
  def power_up?(cell) = %w[B F].include?(at(cell))
  def open?(cell) = !%w[# +].include?(at(cell)) && @bombs.none? { |bomb| cell_of(bomb) == cell }

  # The cells that a bomb would cover.
  def blast(centre, radius)
    STEPS.values.each_with_object([centre]) do |(dx, dy), cells|
      (1..radius).each do |reach|
        cell = [centre[0] + dx * reach, centre[1] + dy * reach]
        break if at(cell) == "#"

        cells << cell
        break if at(cell) == "+"
      end
    end
  end

  def worth_bombing?(cell)
    return false if @me["bombs_available"].zero?

    covered = blast(cell, @me["blast_radius"])
    rivals = @players.values.select { |player| player["alive"] && !player.equal?(@me) }
    return false unless covered.any? { |hit| at(hit) == "+" || rivals.any? { |rival| cell_of(rival) == hit } }

    way_out = route(cell, @danger) { |refuge| !covered.include?(refuge) }
    way_out && way_out.size <= FUSE
  end

  # The shortest list of moves to a cell that the block accepts, or nil.
  def route(start, avoided)
    paths = { start => [] }
    queue = [start]
    while (cell = queue.shift)
      return paths[cell] if yield cell

      STEPS.each do |name, (dx, dy)|
        neighbour = [cell[0] + dx, cell[1] + dy]
        next if paths.key?(neighbour) || !open?(neighbour) || avoided.include?(neighbour)

        paths[neighbour] = paths[cell] + [name]
        queue << neighbour
      end
    end
  end
end

while (line = STDIN.gets)
  puts Turn.new(JSON.parse(line)).action
  STDOUT.flush # Without this, the answer never leaves Ruby's buffer.
end
