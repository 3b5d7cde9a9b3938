string name  # model::link::collision
